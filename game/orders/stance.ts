import { difference, partition } from "es-toolkit";
import type { Recipe } from "../wire.ts";
import { contentOf, hasObject, leadOf, verdictOn } from "./clauses.ts";
import * as cues from "./cues.ts";
import type { Lexicon } from "./lexicon.ts";
import { groupLists, ingredientsOf, type List, pausesIn, runsIntoOrder, seamIn } from "./lists.ts";
import type { Mention } from "./mentions.ts";

/** What the customer means by each name in an order. */
export interface Stances {
  readonly dishes: readonly Mention[];
  readonly refused: readonly Mention[];
  readonly wished: readonly Mention[];
  readonly avoided: readonly Mention[];
  /** Those of the avoided that are only inferred, or only a matter of taste. */
  readonly doubtful: readonly Mention[];
  /** The recipe whose whole set of ingredients is asked for. */
  readonly listed: Recipe | undefined;
  readonly unreadIntolerance: boolean;
}

/** One list's items, by what the words around them say. */
interface Sorted {
  readonly wished?: readonly Mention[];
  readonly avoided?: readonly Mention[];
  readonly remarked?: readonly Mention[];
  /** The clause that rules out the avoided. */
  readonly reason?: string;
}

interface Context {
  readonly tokens: readonly string[];
  readonly hasDish: boolean;
  readonly previous: Sorted | undefined;
  recipeOf(items: readonly Mention[]): Recipe | undefined;
}

/** No recipe is longer, so no longer part of a list is tried as one. */
const LONGEST_LIST = 24;

const named = (items: readonly Mention[]): Mention[] => items.filter(({ isShort }) => !isShort);
/** A short name may be a word of a dish's name, but "milk" can only be about food. */
const plain = (items: readonly Mention[]): Mention[] =>
  items.filter(({ isShort, everyday }) => !isShort || everyday === "food");

export function readStances(tokens: readonly string[], mentions: Mention[], lexicon: Lexicon): Stances {
  const [diets, names] = partition(mentions, ({ everyday }) => everyday === "diet");
  const lists = groupLists(tokens, names);
  const recipeOf = (items: readonly Mention[]): Recipe | undefined => lexicon.recipeOf(ingredientsOf(items));
  const [refused, dishes] = sortDishes(lists, recipeOf);
  const hasDish = dishes.length > 0;
  const sorted: (Sorted & List)[] = [];
  for (const list of lists.filter(({ isDish }) => !isDish)) {
    const context = { tokens, recipeOf, hasDish, previous: sorted.at(-1) };
    sorted.push({ ...list, ...sortList(list, context) });
  }
  const every = (stance: Exclude<keyof Sorted, "reason">): Mention[] =>
    sorted.flatMap((list) => list[stance] ?? []);
  const [wished, stated, remarked] = [every("wished"), every("avoided"), every("remarked")];
  const explained = new Set(sorted.map(({ reason }) => reason));

  const all = [...wished, ...remarked];
  const whole = [wished, named(wished), ...sorted.map((list) => list.wished ?? [])]
    .map(recipeOf)
    .find(Boolean);
  const wholeOfAll = recipeOf(all);
  const isWhole = hasDish || (whole !== undefined && (wholeOfAll ?? whole) === whole);
  // Once the order is whole, the one reason left to speak of an ingredient is to be spared it.
  // The same goes for a sentence of its own beside a partial order.
  const isApart = ({ remarked, before, after }: Sorted & List): boolean =>
    wished.length > 1 &&
    remarked?.length === 1 &&
    !wholeOfAll &&
    `${before.at(-1)} ${after[0]}`.trim().split(" ").length > 1;
  const inferred = sorted.flatMap((list) => (isWhole || isApart(list) ? plain(list.remarked ?? []) : []));
  const ordered = dishes[0]?.dishes[0] ?? whole;
  for (const { wished = [], before, after } of isWhole ? sorted : []) {
    const strays = plain(wished).filter(
      ({ everyday, ingredients: [name = ""] }) => everyday || !ordered?.ingredients[name],
    );
    const warnings = [...before.slice(-2), ...after.slice(0, 2)].filter(
      (clause) => !explained.has(clause) && cues.MEDICAL.test(clause) && !hasObject(clause),
    );
    if (strays.length === 0) continue;
    if (warnings.length > 0) inferred.push(...strays);
    for (const warning of warnings) explained.add(warning);
  }
  const avoided = [...stated, ...inferred, ...diets];

  const clauses = [lists[0]?.before ?? cues.clausesOf(tokens.join(" ")), ...lists.map(({ after }) => after)];
  const isUnread = (clause: string): boolean =>
    !explained.has(clause) &&
    (cues.MEDICAL.test(clause)
      ? avoided.length === 0 || hasObject(clause)
      : cues.EXCLUDES.test(clause) && hasObject(clause));
  const speaksOfHealth = clauses.flat().some((clause) => cues.MEDICAL.test(clause));
  const passing = sorted.filter(({ reason, after }) => cues.PASSING.test(`${reason} ${after[0]}`));
  return {
    dishes,
    refused,
    wished: difference(isWhole ? wished : all, inferred),
    avoided,
    doubtful: speaksOfHealth
      ? []
      : [
          ...inferred,
          ...diets,
          ...stated.filter(({ isShort }) => isShort),
          ...passing.flatMap((list) => list.avoided ?? []),
        ],
    listed: isWhole ? whole : (wholeOfAll ?? recipeOf(named(all))),
    unreadIntolerance:
      sorted.some(endsInUnknown) ||
      avoided.some(({ ingredients }) => ingredients.length === 0) ||
      (isWhole && difference(remarked, plain(remarked)).length > 0) ||
      clauses.flat().some(isUnread),
  };
}

/** The dishes that are turned down or only spoken of, and those that are ordered. */
function sortDishes(lists: readonly List[], recipeOf: Context["recipeOf"]): [Mention[], Mention[]] {
  const dishes = lists.filter(({ isDish }) => isDish);
  const open = dishes.filter(({ before }) => !cues.REFUSES_DISH.test(before.at(-1) ?? ""));
  const correction = open.findLastIndex(isCorrection);
  const standing = open.slice(Math.max(0, correction));
  const meant = standing.filter(({ before }) => !cues.ASIDE.test(before.at(-1) ?? ""));
  const hasOrder = meant.length > 0 || lists.some(({ items }) => recipeOf(items));
  const ordered = hasOrder ? meant : standing;
  const itemsOf = (some: readonly List[]): Mention[] => some.flatMap(({ items }) => items);
  return [itemsOf(difference(dishes, ordered)), itemsOf(ordered)];
}

/** "No wait, make that X", but not "I'd rather not have X" or "Actually X was awful". */
function isCorrection({ before, after: [tail = ""] }: List): boolean {
  const lead = (before.at(-1) ?? "").replace(cues.CORRECTS, "");
  const isBare = !hasObject(tail.replace(/^instead/, ""));
  return cues.CORRECTS.test(before.join(" ")) && !cues.AGAINST.test(lead) && isBare;
}

/** "No X or nuts". */
function endsInUnknown({ avoided = [], items, after: [tail = ""] }: Sorted & List): boolean {
  return avoided.at(-1) === items.at(-1) && /^(?:and|or|e|o) (?:\w+ )?\w+$/.test(tail) && hasObject(tail);
}

function sortList(list: List, context: Context): Sorted {
  const { tokens, recipeOf, hasDish, previous } = context;
  const { items, before } = list;
  const lead = leadOf(list, previous !== undefined);
  const isWished = cues.WISHES.test(lead);
  const followsWarning = previous?.reason !== undefined;
  if (cues.CONTRASTS.test(lead) && cues.ALLERGIC.test(previous?.reason ?? "")) return {};
  if (cues.DENIES.test(lead) && cues.OPENS_WITH_ALLERGY.test(list.after[0] ?? "")) return {};

  const carriesOn = followsWarning && !isWished && (cues.LIKEWISE.test(lead) || cues.CONTINUES.test(lead));
  if (cues.AGAINST.test(lead) || carriesOn) {
    // With no mark between them, the end of a warning and the start of the order make one clause.
    const isShared = previous !== undefined && before.length === 1 && !previous.wished?.length;
    const rulesOut = cues.MEDICAL.test(lead) || cues.EXCLUDES.test(lead) || cues.REFUSES_DISH.test(lead);
    const isPlainWish = !rulesOut || (isWished && followsWarning);
    const isAside = lead !== before.at(-1);
    if (!hasDish && recipeOf(items) && (isShared || isPlainWish || isAside)) return { wished: items };
    if (isShared && previous.reason === lead && items.length > (isWished ? 1 : 2)) return { wished: items };
    const cut = endOfWarning(list, context);
    return { avoided: items.slice(0, cut), wished: items.slice(cut), reason: lead };
  }

  const reason = verdictOn(list, isWished);
  const ordered = recipeLength(items, context);
  if (reason !== undefined && (ordered > 0 || !recipeOf(items))) {
    // "With A, B and C, X makes me ill" runs on from the order into the intolerance.
    const cut = ordered || seamIn(tokens, items) || (isWished ? (pausesIn(tokens, items).at(-1) ?? 0) : 0);
    return { wished: items.slice(0, cut), avoided: items.slice(cut), reason };
  }
  if (cues.TOLERATES.test(lead)) return {};
  return recipeOf(items) ? { wished: items } : sortUncued(list, lead, ordered || seamIn(tokens, items));
}

/** With no cue either way, an ingredient is remarked on if something is said of it. */
function sortUncued(list: List, lead: string, seam: number): Sorted {
  const {
    items,
    after: [tail = ""],
  } = list;
  const isRemark = (words: string): boolean => !cues.WISHES.test(words) && contentOf(words).length > 0;
  if (seam > 0 && items.length - seam < 3 && isRemark(tail))
    return { wished: items.slice(0, seam), remarked: items.slice(seam) };
  // The later words belong to the order.
  const own = runsIntoOrder(list) ? tail.split(" ", 3).join(" ") : tail;
  const opening = items.length === 1 && contentOf(own).length > 1 ? lead.replace(cues.MEASURES, "") : lead;
  return isRemark(`${opening} ${own}`) ? { remarked: items } : { wished: items };
}

/** "No X, A, B and C" runs on from the intolerance into the order. This is how many items are ruled out. */
function endOfWarning({ items, after: [tail = ""] }: List, context: Context): number {
  const ordered = context.hasDish ? 0 : recipeLength(items.toReversed(), context);
  if (ordered > 0) return items.length - ordered;
  const pauses = pausesIn(context.tokens, items);
  if (cues.APPROVES.test(tail)) return pauses.at(-1) ?? items.length;
  return (cues.REQUESTS.test(tail) ? pauses[0] : undefined) ?? items.length;
}

/** How many of the first items make a recipe, leaving at least one. */
function recipeLength(items: readonly Mention[], { recipeOf }: Context): number {
  let length = Math.min(items.length - 1, LONGEST_LIST);
  while (length > 1 && !recipeOf(items.slice(0, length))) length--;
  // An item that repeats one of the recipe's already belongs to the intolerance.
  while (length > 1 && recipeOf(items.slice(0, length - 1)) === recipeOf(items.slice(0, length))) length--;
  return length > 1 ? length : 0;
}
