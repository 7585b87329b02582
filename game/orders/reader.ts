import { difference } from "es-toolkit";
import { type Catalog, isSafe } from "../catalog.ts";
import type { Recipe } from "../wire.ts";
import { addEverydayWords } from "./everyday.ts";
import { createLexicon, type Lexicon } from "./lexicon.ts";
import { clearBest, cluesOf, plausible, scoreAll } from "./likeness.ts";
import { ingredientsOf } from "./lists.ts";
import { findMentions, type Mention, respell } from "./mentions.ts";
import { readStances, type Stances } from "./stance.ts";
import { isFiller, JOINERS, tokenize } from "./words.ts";

export interface Reading {
  readonly dish: string | null;
  /** An exact dish may be off the menu or unsafe. A partial one is neither. */
  readonly match: "exact" | "partial" | "none";
  readonly intolerances: string[];
  /** Those of the intolerances that hold for this order, but are too unsure to hold against the customer's next. */
  readonly doubtful?: string[];
  /** The text seems to state an intolerance that the rules cannot tie to an ingredient. */
  readonly unreadIntolerance?: true;
}

export interface OrderReader {
  /** With no menu, every recipe is on it. */
  read(text: string, menu?: ReadonlySet<string>): Reading;
  /** The candidates that could be meant, and are safe by `intolerances` and by the text itself, closest first. */
  rank(text: string, candidates: readonly string[], intolerances: readonly string[]): string[];
}

/** A longer order gets no dish, since an intolerance could lie in the part left unread. */
export const MAX_ORDER_LENGTH = 10_000;

interface Order extends Stances {
  readonly typed: readonly string[];
  readonly tokens: readonly string[];
  readonly intolerances: string[];
}

export function createOrderReader(catalog: Catalog): OrderReader {
  const lexicon = createLexicon(catalog);
  const safeAmong = (names: Iterable<string>, intolerances: readonly string[]): Recipe[] =>
    [...names].flatMap((name) => catalog.byName.get(name) ?? []).filter((dish) => isSafe(dish, intolerances));

  function choose(text: string, order: Order, menu?: ReadonlySet<string>): Pick<Reading, "dish" | "match"> {
    const isListed = ({ name }: Recipe): boolean => menu?.has(name) ?? true;
    const spelt = order.dishes.filter((mention) => isSpeltOut(mention, order));
    const named = spelt.flatMap(({ dishes }) => {
      // Two names can differ only in their accents or marks.
      const literal = dishes.filter(({ name }) => text.includes(name));
      return literal.length > 0 ? literal : dishes;
    });
    const exact = named.find(isListed) ?? named[0] ?? order.listed;
    if (exact && !spelt.some((mention) => runsOn(mention, order, lexicon)))
      return { dish: exact.name, match: "exact" };

    const clues = cluesOf(order.tokens, order, lexicon);
    if (exact) {
      // A name that runs on may be a longer one, misspelt or cut short.
      const [best] = scoreAll(extensionsOf(exact, catalog, lexicon), clues, lexicon).filter(
        ({ score }) => score >= (lexicon.nameWords.get(exact.name)?.size ?? 0) + 1,
      );
      if (!best) return { dish: exact.name, match: "exact" };
    }
    const safe = safeAmong(menu ?? catalog.byName.keys(), order.intolerances);
    const misspelt = exact ? [] : order.dishes.flatMap(({ dishes }) => dishes);
    const best =
      misspelt.find((dish) => safe.includes(dish)) ??
      clearBest(
        scoreAll(safe, clues, lexicon).filter(({ recipe }) => recipe !== exact),
        clues,
      );
    if (best) return { dish: best.name, match: "partial" };
    return exact && isListed(exact) ? { dish: exact.name, match: "exact" } : { dish: null, match: "none" };
  }

  return {
    read(text, menu) {
      if (text.length > MAX_ORDER_LENGTH) return { dish: null, match: "none", intolerances: [] };
      const order = parse(text, lexicon);
      const { intolerances, avoided, unreadIntolerance } = order;
      const sure = avoided.filter(
        (item) => (item.everyday || item.ingredients.length === 1) && !order.doubtful.includes(item),
      );
      const doubtful = difference(intolerances, ingredientsOf(sure));
      return {
        ...choose(text, order, menu),
        intolerances,
        ...(doubtful.length > 0 && { doubtful }),
        ...(unreadIntolerance && { unreadIntolerance }),
      };
    },
    rank(text, candidates, intolerances) {
      if (text.length > MAX_ORDER_LENGTH) return [];
      const order = parse(text, lexicon);
      const safe = safeAmong(candidates, [...intolerances, ...order.intolerances]);
      const { dish } = choose(text, order, new Set(candidates));
      const clues = cluesOf(order.tokens, order, lexicon);
      return plausible(scoreAll(safe, clues, lexicon), clues)
        .map(({ recipe }) => recipe.name)
        .sort((a, b) => Number(b === dish) - Number(a === dish));
    },
  };
}

function parse(text: string, lexicon: Lexicon): Order {
  const typed = tokenize(text);
  const tokens = respell(typed, lexicon);
  function readWith(dishes: boolean): Stances {
    const names = findMentions(tokens, lexicon.root, dishes);
    return readStances(tokens, addEverydayWords(tokens, names, lexicon.glossary), lexicon);
  }
  let stances = readWith(true);
  if (stances.dishes.length > 0 && stances.wished.length > 0) {
    // What looked like a dish's name may be part of a list of ingredients.
    const asList = readWith(false);
    if (asList.listed && !stances.listed) stances = asList;
  }
  return { ...stances, typed, tokens, intolerances: [...new Set(ingredientsOf(stances.avoided))] };
}

function isSpeltOut({ start, end }: Mention, { typed, tokens }: Order): boolean {
  return tokens.slice(start, end).every((token, index) => token === typed[start + index]);
}

/** Whether another word of the catalog adjoins the name, and is not there as an intolerance. */
function runsOn({ start, end }: Mention, { tokens, avoided }: Order, lexicon: Lexicon): boolean {
  const isLink = (token = "."): boolean => JOINERS.has(token) || token === "ma" || token === "con";
  let [before, after] = [start - 1, end];
  while (isLink(tokens[before])) before--;
  while (isLink(tokens[after])) after++;
  return [before, after].some((at) => {
    const word = tokens[at] ?? ".";
    const isAvoided = avoided.some((mention) => mention.start <= at && at < mention.end);
    return !isFiller(word) && lexicon.vocabulary.has(word) && !isAvoided;
  });
}

/** The dishes whose names hold every word of this one's, and more. */
function extensionsOf(dish: Recipe, catalog: Catalog, { nameWords }: Lexicon): Recipe[] {
  const words = [...(nameWords.get(dish.name) ?? [])];
  return catalog.recipes.filter(({ name }) => {
    const other = nameWords.get(name);
    return other !== undefined && other.size > words.length && words.every((word) => other.has(word));
  });
}
