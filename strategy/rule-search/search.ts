import { maxBy } from "es-toolkit";
import type { Catalog } from "../../game/catalog.ts";
import { combineLimits, isAllowed, type Limits, mergeLimits } from "../../game/limits.ts";
import type { ToolCall } from "../../game/tools.ts";
import { diagnose } from "./diagnose.ts";
import type { Line, ListTool } from "./lists.ts";
import type { Finding } from "./trial.ts";

/** A rule takes about 15 calls to find. What one search leaves over, the next takes up. */
const MOST_CALLS = 100;

/** The server's answer, or `undefined` when the phase ended without one. */
export type Answer = { readonly isAccepted: boolean; readonly reason: string } | undefined;

export interface Search {
  readonly tool: ListTool;
  readonly catalog: Catalog;
  readonly balance: number;
  /** A person's limits, which no trial breaks. */
  readonly ordered: Limits;
  readonly learned: Partial<Limits>;
  /** The list that we want to stand, within these limits. */
  wanted(limits: Limits): Line[];
  send(call: ToolCall): Promise<Answer>;
}

export interface Found {
  /** All that is now known. */
  readonly learned: Partial<Limits>;
  /** The last list that the server accepted, if any. */
  readonly standing: readonly Line[] | undefined;
  /** Whether that is the whole list that we want. */
  readonly isSettled: boolean;
}

class SearchEnded extends Error {}

/** Sends the wanted list, and for as long as it is refused, finds a rule that it breaks and keeps to that too. */
export async function searchRules(search: Search): Promise<Found> {
  const { tool, catalog, balance, ordered } = search;
  const answers = new Map<string, boolean>();
  const accepted: (readonly Line[])[] = [];
  let [calls, reason, learned] = [0, "", search.learned];
  let supposed: Finding[] = [];

  async function send(lines: readonly Line[]): Promise<boolean> {
    const answer = await search.send(tool.call(lines));
    calls++;
    if (!answer) throw new SearchEnded();
    answers.set(JSON.stringify(lines), answer.isAccepted);
    reason = answer.reason;
    if (answer.isAccepted) accepted.push(lines);
    return answer.isAccepted;
  }
  const accepts = async (lines: readonly Line[]): Promise<boolean> =>
    answers.get(JSON.stringify(lines)) ?? send(lines);
  const found = (isSettled: boolean): Found => ({ learned, standing: accepted.at(-1), isSettled });
  const withFindings = (findings: readonly Finding[]): Partial<Limits> =>
    tidy(mergeLimits(learned, ...findings.map(({ limits }) => limits)), catalog);

  /**
   * An outage, a limit on calls or the phase's end refuses anything. So a finding is kept only if its witness is
   * refused between two calls that are accepted. `best` has just been. Says whether all the findings held.
   */
  async function confirm(best: readonly Line[]): Promise<boolean> {
    const [findings, held] = [supposed, [] as Finding[]];
    supposed = [];
    for (const finding of findings) if (!(await send(finding.witness))) held.push(finding);
    if (findings.length > 0 && !(await send(best))) return false;
    learned = withFindings(held);
    return held.length === findings.length;
  }

  try {
    for (;;) {
      const limits = combineLimits(ordered, withFindings(supposed));
      const lines = search.wanted(limits);
      const isSettled = lines.length > 0 && (await send(lines));
      const trial = { tool, bounds: { limits, catalog, balance }, reason, accepts };
      const finding = !isSettled && lines.length > 0 && calls < MOST_CALLS && (await diagnose(trial, lines));
      answers.clear();
      if (finding) {
        supposed.push(finding);
        continue;
      }
      const best = isSettled ? lines : maxBy(accepted.toReversed(), ({ length }) => length);
      if (!best || !(isSettled || (await send(best)))) return found(false);
      if (await confirm(best)) return found(isSettled);
    }
  } catch (error) {
    if (!(error instanceof SearchEnded)) throw error;
    return found(false);
  }
}

/** Drops the bans on dishes that a ban on an ingredient explains. */
function tidy({ bannedDishes = [], ...rest }: Partial<Limits>, catalog: Catalog): Partial<Limits> {
  const stillAllowed = (dish: string): boolean => {
    const recipe = catalog.byName.get(dish);
    return recipe !== undefined && isAllowed(recipe, combineLimits(rest));
  };
  return mergeLimits(rest, { bannedDishes: bannedDishes.filter(stillAllowed) });
}
