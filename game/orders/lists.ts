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
  isLast: boolean;
}

const isSeparator = (token: string): boolean =>
  token === "," || token === "as" || token === "well" || /^\d+$/.test(token) || JOINERS.has(token);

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
      if (last) Object.assign(last, { after: before, isLast: false });
      lists.push({ items: [mention], isDish, before, after: [], isLast: true });
    }
    end = mention.end;
  }
  const last = lists.at(-1);
  if (last) last.after = clausesOf(tokens.slice(end).join(" "));
  return lists;
}

export function ingredientsOf(mentions: readonly Mention[]): string[] {
  return mentions.flatMap(({ ingredients }) => ingredients);
}
