import { hash } from "node:crypto";
import { maxBy } from "es-toolkit";
import type { Catalog } from "../../game/catalog.ts";
import { combineLimits, isAllowed, type Limits, mergeLimits } from "../../game/limits.ts";
import { diagnose } from "./diagnose.ts";
import type { Line, ListTool } from "./lists.ts";
import type { Finding } from "./trial.ts";

const CALLS_FOR_A_RULE = 25;
/** What one search leaves over, the next takes up. */
const MOST_CALLS = 100;

/** The server's answer, or `undefined` when the search has to stop without one. */
export type Answer = { readonly isAccepted: boolean; readonly reason: string } | undefined;

/** How far a search had come when it was stopped. */
export interface Progress {
  /** Findings that have yet to be confirmed. */
  readonly supposed: readonly Finding[];
  /** Whether each list that was tried since the last finding was accepted, by its digest. */
  readonly answers: readonly (readonly [string, boolean])[];
}

/** Whether a stopped search had had anything accepted, unlike one that met an outage. */
export function hasHeadway(progress: Progress | undefined): boolean {
  return (
    progress !== undefined &&
    (progress.supposed.length > 0 || progress.answers.some(([, isAccepted]) => isAccepted))
  );
}

export interface Search {
  readonly tool: ListTool;
  readonly catalog: Catalog;
  readonly balance: number;
  /** A person's limits, which no trial breaks. */
  readonly ordered: Limits;
  readonly learned: Partial<Limits>;
  readonly progress?: Progress;
  /** The list that we want to stand, within these limits. */
  wanted(limits: Limits): Line[];
  /** `callsToMend` is about how many more it will take to make the list whole, if this one is accepted. */
  send(lines: readonly Line[], callsToMend: number): Promise<Answer>;
}

export interface Found {
  /** All that is now known. */
  readonly learned: Partial<Limits>;
  /** The last list that the server accepted, if any. */
  readonly standing: readonly Line[] | undefined;
  /** Whether that is the whole list that we want. */
  readonly isSettled: boolean;
  /** Set if the search was stopped. Another can go on from there. */
  readonly progress?: Progress;
}

class SearchEnded extends Error {}

/** Sends the wanted list, and for as long as it is refused, finds a rule that it breaks and keeps to that too. */
export async function searchRules(search: Search): Promise<Found> {
  const { tool, catalog, balance, ordered } = search;
  const answers = new Map(search.progress?.answers);
  const accepted: (readonly Line[])[] = [];
  let [calls, reason, learned] = [0, "", search.learned];
  let supposed = search.progress?.supposed ?? [];
  let standing: readonly Line[] | undefined;

  async function send(lines: readonly Line[], callsToMend = 1): Promise<boolean> {
    const answer = await search.send(lines, callsToMend);
    calls++;
    if (!answer) throw new SearchEnded();
    answers.set(digestOf(lines), answer.isAccepted);
    reason = answer.reason;
    if (answer.isAccepted) standing = lines;
    return answer.isAccepted;
  }
  async function accepts(lines: readonly Line[]): Promise<boolean> {
    const isAccepted = answers.get(digestOf(lines)) ?? (await send(lines, CALLS_FOR_A_RULE));
    if (isAccepted) accepted.push(lines);
    return isAccepted;
  }
  const found = (isSettled: boolean): Found => ({ learned, standing, isSettled });
  const withFindings = (findings: readonly Finding[]): Partial<Limits> =>
    tidy(mergeLimits(learned, ...findings.map(({ limits }) => limits)), catalog);

  /**
   * An outage, a limit on calls or the phase's end refuses anything. So a finding is kept only if its witness is
   * refused between two calls that are accepted. `best` has just been. Says whether all the findings held.
   */
  async function confirm(best: readonly Line[]): Promise<boolean> {
    const [findings, held] = [supposed, [] as Finding[]];
    for (const finding of findings) if (!(await send(finding.witness))) held.push(finding);
    const isStillAccepted = findings.length === 0 || (await send(best));
    supposed = [];
    if (!isStillAccepted) return false;
    learned = withFindings(held);
    return held.length === findings.length;
  }

  try {
    for (;;) {
      const limits = combineLimits(ordered, withFindings(supposed));
      const lines = search.wanted(limits);
      const isSettled = lines.length > 0 && (await send(lines, 0));
      const trial = { tool, bounds: { limits, catalog, balance }, reason, accepted, accepts };
      const finding = !isSettled && lines.length > 0 && calls < MOST_CALLS && (await diagnose(trial, lines));
      answers.clear();
      if (finding) {
        supposed = [...supposed, finding];
        continue;
      }
      const best = isSettled ? lines : maxBy(accepted.toReversed(), ({ length }) => length);
      if (!best || !(isSettled || (await send(best)))) return found(false);
      if (await confirm(best)) return found(isSettled);
    }
  } catch (error) {
    if (!(error instanceof SearchEnded)) throw error;
    return { ...found(false), progress: { supposed, answers: [...answers] } };
  }
}

function digestOf(lines: readonly Line[]): string {
  return hash("sha1", JSON.stringify(lines), "base64");
}

/** Drops the bans on dishes that a ban on an ingredient explains. */
function tidy({ bannedDishes = [], ...rest }: Partial<Limits>, catalog: Catalog): Partial<Limits> {
  const stillAllowed = (dish: string): boolean => {
    const recipe = catalog.byName.get(dish);
    return recipe !== undefined && isAllowed(recipe, combineLimits(rest));
  };
  return mergeLimits(rest, { bannedDishes: bannedDishes.filter(stillAllowed) });
}
