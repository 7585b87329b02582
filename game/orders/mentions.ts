import type { Recipe } from "../wire.ts";
import type { EverydayKind } from "./everyday.ts";
import type { Lexicon, Phrase } from "./lexicon.ts";
import { isMark } from "./words.ts";

/** A name found in an order, over the tokens from `start` up to `end`. */
export interface Mention {
  readonly start: number;
  readonly end: number;
  readonly dishes: readonly Recipe[];
  /** Several when a short name, such as "carne", fits several. */
  readonly ingredients: readonly string[];
  readonly isShort: boolean;
  /** Set for a word such as "milk", which is not in the catalog. */
  readonly everyday?: EverydayKind;
}

/** Each search goes through the whole vocabulary, so a text of noise gets only so many. */
const MAX_RESPELT = 64;

export function respell(tokens: readonly string[], lexicon: Lexicon): string[] {
  let left = MAX_RESPELT;
  return tokens.map((token) => (lexicon.isUnknown(token) && left-- > 0 && lexicon.respell(token)) || token);
}

/** The longest name wins, so whatever lies inside it (a dish, an ingredient, a cue) is not read again. */
export function findMentions(tokens: readonly string[], root: Phrase, withDishes: boolean): Mention[] {
  const mentions: Mention[] = [];
  for (let start = 0; start < tokens.length; ) {
    const mention = longestAt(tokens, start, root, withDishes);
    // In "Fenice Cosmica", a dish may begin inside what looked like a short name.
    const yields = mention?.isShort && hidesDish(tokens, mention, root);
    if (mention && !yields) mentions.push(mention);
    start = mention && !yields ? mention.end : start + 1;
  }
  return mentions;
}

function hidesDish(tokens: readonly string[], { start, end }: Mention, root: Phrase): boolean {
  for (let inner = start + 1; inner < end; inner++) {
    const mention = longestAt(tokens, inner, root, true);
    if (mention && mention.end > end && mention.dishes.length > 0) return true;
  }
  return false;
}

function longestAt(
  tokens: readonly string[],
  start: number,
  root: Phrase,
  withDishes: boolean,
): Mention | undefined {
  let found: Mention | undefined;
  let phrase = root.next.get(tokens[start] ?? "");
  let isBroken = false;
  for (let end = start + 1; phrase; end++) {
    const { dishes, ingredients, partOf } = phrase;
    if (withDishes && dishes.length > 0) found = { start, end, dishes, ingredients, isShort: false };
    else if (ingredients.length > 0) found = { start, end, dishes: [], ingredients, isShort: false };
    else if (partOf.length > 0 && !isBroken)
      found = { start, end, dishes: [], ingredients: [...new Set(partOf)], isShort: true };
    for (; isMark(tokens[end] ?? ""); end++) isBroken = true;
    phrase = phrase.next.get(tokens[end] ?? "");
  }
  return found;
}
