import { clausesOf } from "./cues.ts";
import type { Mention } from "./mentions.ts";
import { JOINERS } from "./words.ts";

/** One dish, or ingredients with only separators between them, and the clauses on either side. */
export interface List {
  readonly items: Mention[];
  readonly isDish: boolean;
  /** The same array as the `after` of the list before. */
  readonly before: readonly string[];
  after: readonly string[];
  next?: List;
}

const isSeparator = (token: string): boolean =>
  /^(?:,|as|well|sia|che|maybe|perhaps|possibly|even|forse|\d+)$/.test(token) || JOINERS.has(token);

const isArticle = (token: string): boolean => /^(?:the|a|al|il|lo|la|l|i|gli|le)$/.test(token);

export function groupLists(tokens: readonly string[], mentions: readonly Mention[]): List[] {
  const lists: List[] = [];
  let end = 0;
  for (const mention of mentions) {
    const gap = tokens.slice(end, mention.start);
    const last = lists.at(-1);
    // A dish that bears an ingredient's name is the ingredient, unless it stands alone.
    const isDish = mention.dishes.length > 0 && (mention.ingredients.length === 0 || mentions.length === 1);
    if (last && !last.isDish && !isDish && gap.every(isSeparator)) {
      last.items.push(mention);
    } else {
      const before = clausesOf(gap.join(" "));
      const next = { items: [mention], isDish, before, after: [] };
      if (last) Object.assign(last, { after: before, next });
      lists.push(next);
    }
    end = mention.end;
  }
  const last = lists.at(-1);
  if (last) last.after = clausesOf(tokens.slice(end).join(" "));
  return lists;
}

/** One or two ingredients that run into the order itself, with no mark between. */
export function runsIntoOrder({ items, after, next }: List): boolean {
  return (
    items.length < 3 && after.length === 1 && next !== undefined && (next.isDish || next.items.length > 2)
  );
}

/** Where a list runs into another, by its punctuation: at a missing separator, or at a pause after its "and". */
export function seamIn(tokens: readonly string[], items: readonly Mention[]): number {
  const gaps = items.map(({ start }, index) => tokens.slice(items[index - 1]?.end ?? start, start));
  const isBare = (gap: readonly string[], index: number): boolean => index > 0 && gap.every(isArticle);
  if (gaps.length > 2 && gaps.filter(isBare).length === 1) return gaps.findIndex(isBare);
  const closing = gaps.findIndex((gap) => gap.includes("and") || gap.includes("e"));
  return closing > 0 && gaps[closing + 1]?.includes(",") ? closing + 1 : 0;
}

/** The items that follow a pause, by their indexes. */
export function pausesIn(tokens: readonly string[], items: readonly Mention[]): number[] {
  return items.flatMap(({ start }, index) =>
    index > 0 && tokens.slice(items[index - 1]?.end, start).includes(",") ? [index] : [],
  );
}

export function ingredientsOf(mentions: readonly Mention[]): string[] {
  return mentions.flatMap(({ ingredients }) => ingredients);
}
