import * as cues from "./cues.ts";
import { type List, runsIntoOrder } from "./lists.ts";
import { isFiller } from "./words.ts";

export const contentOf = (clause: string): string[] =>
  clause.split(" ").filter((word) => word && !isFiller(word));
/** It speaks of something of its own, beyond its cue. */
export const hasObject = (clause: string): boolean =>
  contentOf(clause).some((word) => !cues.isCue(word) && !cues.MEDICAL.test(`non ${word}`));

/** The clause that leads into a list, reaching over an aside: "allergic, sadly, to X". */
export function leadOf({ before, items }: List, followsList: boolean): string {
  const lead = before.at(-1) ?? "";
  if (followsList && before.length === 1 && cues.LOOKS_BACK.test(lead)) {
    return cues.EXCLUDES_NEXT.test(lead) ? "no" : "";
  }
  const isDangling =
    /^(?:to|a|al\w*|ai|agli)$/.test(lead) || (lead === "" && (!followsList || items[0]?.everyday));
  // In "allergic to kiwis, milk", the list began with a word that we do not know.
  const opens = items[0]?.everyday ? cues.ALLERGIC : cues.OPENS_LIST;
  const earlier = before
    .slice(-3, -1)
    .findLast((clause) => opens.test(clause) || cues.OPENS_LIST.test(clause));
  return isDangling && earlier ? earlier : lead;
}

/** The clause after a list that rules it out: "X makes me ill", "X? I can't eat it". */
export function verdictOn(list: List, isWished: boolean): string | undefined {
  const { items, after } = list;
  const [tail = ""] = after;
  if (cues.LOOKS_BACK.test(tail)) return tail;
  const looksAhead = cues.OPENS_LIST.test(tail) || cues.EXCLUDES_NEXT.test(tail);
  const warns = cues.MEDICAL.test(tail) || cues.EXCLUDES.test(tail);
  if (runsIntoOrder(list) && !isWished && warns && (list.next?.isDish || !looksAhead)) return tail;
  // The last clause before the next name leads into that name.
  const own = list.next ? after.slice(0, -1) : after;
  if (own.length === 0)
    return /^(?:al+erg|intol)\w*(?: (?!to\b)\w+)*$/.test(tail) && !isWished ? tail : undefined;
  const isAgainst = (clause: string): boolean =>
    isWished ? cues.MEDICAL.test(clause) : cues.AGAINST.test(clause);
  if (
    cues.AGAINST.test(tail) &&
    !(isWished && hasObject(tail) && !(items.length === 1 && cues.REFERS_BACK.test(tail)))
  )
    return tail;
  const next = own.slice(1).find((clause) => cues.AGAINST.test(clause) || contentOf(clause).length > 0);
  if (next === undefined || !isAgainst(next)) return undefined;
  return cues.REFERS_BACK.test(next) || ((!isWished || items.length === 1) && !hasObject(next))
    ? next
    : undefined;
}
