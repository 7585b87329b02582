import { partition } from "es-toolkit";
import type { Recipe } from "../wire.ts";
import * as cues from "./cues.ts";
import type { Lexicon } from "./lexicon.ts";
import { groupLists, ingredientsOf, type List } from "./lists.ts";
import type { Mention } from "./mentions.ts";
import { isFiller, JOINERS } from "./words.ts";

/** What the customer means by each name in an order. */
export interface Stances {
  readonly dishes: readonly Mention[];
  readonly refused: readonly Mention[];
  readonly wished: readonly Mention[];
  readonly avoided: readonly Mention[];
  /** The recipe whose whole set of ingredients is asked for. */
  readonly listed: Recipe | undefined;
  readonly unreadIntolerance: boolean;
}

/** No recipe is longer, so no longer part of a list is tried as one. */
const LONGEST_LIST = 24;

const contentOf = (clause: string): string[] => clause.split(" ").filter((word) => word && !isFiller(word));
const hasObject = (clause: string): boolean =>
  contentOf(clause).some((word) => !cues.isCue(word) && !cues.MEDICAL.test(`non ${word}`));

export function readStances(tokens: readonly string[], mentions: Mention[], lexicon: Lexicon): Stances {
  const lists = groupLists(tokens, mentions);
  const recipeOf = (items: readonly Mention[]): Recipe | undefined => lexicon.recipeOf(ingredientsOf(items));
  const [refused, dishes] = partition(
    lists.filter(({ isDish }) => isDish),
    ({ before }) => cues.REFUSES_DISH.test(before.at(-1) ?? ""),
  ).map((group) => group.flatMap(({ items }) => items)) as [Mention[], Mention[]];
  const wished: Mention[] = [];
  const avoided: Mention[] = [];
  const remarked: Mention[] = [];
  const explained = new Set<string>();
  let isListOpen = false;

  /** How many of the first items make a recipe, leaving at least one. */
  function recipeLength(items: readonly Mention[]): number {
    let length = Math.min(items.length - 1, LONGEST_LIST);
    while (length > 1 && !recipeOf(items.slice(0, length))) length--;
    // An item that repeats one of the recipe's already belongs to the intolerance.
    while (length > 1 && recipeOf(items.slice(0, length - 1)) === recipeOf(items.slice(0, length))) length--;
    return length > 1 ? length : 0;
  }

  for (const list of lists.filter(({ isDish }) => !isDish)) {
    const { items, after } = list;
    const lead = leadOf(list, list !== lists[0]);
    const isWished = cues.WISHES.test(lead);
    const verdict = verdictOn(list, isWished);
    if (cues.AGAINST.test(lead) || (avoided.length > 0 && !isWished && cues.LIKEWISE.test(lead))) {
      // "No X, A, B and C" runs on from the intolerance into the order.
      const cut = items.length - (dishes.length > 0 ? 0 : recipeLength(items.toReversed()));
      const isOrder = dishes.length === 0 && wished.length === 0 && isWished && recipeOf(items);
      if (isOrder && !cues.MEDICAL.test(lead) && !cues.EXCLUDES.test(lead)) wished.push(...items);
      else {
        avoided.push(...items.slice(0, cut));
        wished.push(...items.slice(cut));
        explained.add(lead);
        isListOpen ||= /^(?:and|or|e|o) (?:\w+ )?\w+$/.test(after[0] ?? "") && hasObject(after[0] ?? "");
      }
    } else if (verdict !== undefined && (recipeLength(items) > 0 || !recipeOf(items))) {
      // "With A, B and C, X makes me ill" runs on the other way.
      const lastPause = items.findLastIndex(({ start }) => tokens[start - 1] === ",");
      const cut = recipeLength(items) || (isWished ? Math.max(lastPause, 0) : 0);
      wished.push(...items.slice(0, cut));
      avoided.push(...items.slice(cut));
      explained.add(verdict);
    } else if (!cues.TOLERATES.test(lead)) {
      const remark = `${lead} ${after[0]}`;
      const isRemark = !cues.WISHES.test(remark) && contentOf(remark).length > 0 && !recipeOf(items);
      (isRemark ? remarked : wished).push(...items);
    }
  }

  // Once the order is whole, the one reason left to speak of an ingredient is to be spared it.
  const named = (items: readonly Mention[]): Mention[] => items.filter(({ isShort }) => !isShort);
  const whole = recipeOf(wished) ?? recipeOf(named(wished));
  const all = [...wished, ...remarked];
  const isWhole = dishes.length > 0 || (whole !== undefined && (recipeOf(all) ?? whole) === whole);
  if (isWhole) avoided.push(...named(remarked));

  const clauses = [lists[0]?.before ?? cues.clausesOf(tokens.join(" ")), ...lists.map(({ after }) => after)];
  const isUnread = (clause: string): boolean =>
    !explained.has(clause) &&
    (cues.MEDICAL.test(clause)
      ? avoided.length === 0 || hasObject(clause)
      : cues.EXCLUDES.test(clause) && hasObject(clause));
  return {
    dishes,
    refused,
    wished: isWhole ? wished : all,
    avoided,
    listed: isWhole ? whole : (recipeOf(all) ?? recipeOf(named(all))),
    unreadIntolerance:
      isListOpen || (isWhole && remarked.some(({ isShort }) => isShort)) || clauses.flat().some(isUnread),
  };
}

/** The clause that leads into a list, reaching over an aside: "allergic, sadly, to X". */
function leadOf({ before }: List, followsList: boolean): string {
  const lead = before.at(-1) ?? "";
  if (followsList && before.length === 1 && cues.LOOKS_BACK.test(lead)) {
    return cues.EXCLUDES.test(lead) || /\b(?:neither|nor)\b/.test(lead) ? "no" : "";
  }
  const isDangling = /^(?:to|a|al\w*|ai|agli)$/.test(lead) || (lead === "" && !followsList);
  const earlier = before.slice(-3, -1).findLast((clause) => cues.OPENS_LIST.test(clause));
  return isDangling && earlier ? earlier : lead;
}

/** The clause after a list that rules it out: "X makes me ill", "X? I can't eat it". */
function verdictOn({ after, isLast }: List, isWished: boolean): string | undefined {
  const [tail = ""] = after;
  if (cues.LOOKS_BACK.test(tail)) return tail;
  // The last clause before the next name leads into that name.
  const own = isLast ? after : after.slice(0, -1);
  if (own.length === 0)
    return /^(?:al+erg|intol)\w*(?: (?!to\b)\w+)*$/.test(tail) && !isWished ? tail : undefined;
  const isAgainst = (clause: string): boolean =>
    isWished ? cues.MEDICAL.test(clause) : cues.AGAINST.test(clause);
  if (cues.AGAINST.test(tail) && !(isWished && hasObject(tail))) return tail;
  const next = own.slice(1).find((clause) => clause.split(" ").some((word) => word && !JOINERS.has(word)));
  if (next === undefined || !isAgainst(next)) return undefined;
  return cues.REFERS_BACK.test(next) || (!isWished && !hasObject(next)) ? next : undefined;
}
