import { sumBy, zip } from "es-toolkit";
import { figure } from "../../game/figures.ts";
import { bookedProfit } from "../../memory/payments.ts";
import type { Tables } from "../../memory/tables/tables.ts";
import { type Loss, lossesOf, totalLosses } from "../../tools/explain/losses.ts";
import { readTurn } from "../../tools/explain/stored-turn.ts";
import type { Play } from "./field.ts";

export interface Leaks {
  readonly turns: readonly number[];
  /** The profit that these turns would have made with no loss. */
  readonly potential: number;
  readonly list: readonly Loss[];
}

export function leaksOf(tables: Tables, turnIds: readonly number[]): Leaks {
  const turns = turnIds.map((turnId) => readTurn(tables, turnId));
  const losses = turns.map((turn) => lossesOf(tables, turn));
  const potential = sumBy(zip(turns, losses), ([{ summary, plan }, own]) => {
    if (summary) return bookedProfit(summary) + sumBy(own, ({ cost }) => cost ?? 0);
    // A turn under way counts only once it has lost something.
    return own.length > 0 ? (plan?.expected.profit.mid ?? 0) : 0;
  });
  return { turns: turnIds, potential, list: totalLosses(losses.flat()) };
}

/** A difference of less than this share explains nothing. */
const NOTABLE = 1.15;

/** What set the turn's better earner apart, in a sentence. */
export function edgeOf(us: Play, rival: Play): string | null {
  if (us.profit === null || rival.profit === null || us.profit === rival.profit) return null;
  const [better, worse] = us.profit > rival.profit ? [us, rival] : [rival, us];
  const lead = `${better === us ? "We" : "They"} earned ${figure(Math.abs(us.profit - rival.profit))} more`;
  if (!worse.wasOpen || worse.dishes === 0) return `${lead}: ${worse === us ? "we" : "they"} were closed.`;

  const exceeds = (a: number | null, b: number | null): boolean =>
    a !== null && b !== null && a > b * NOTABLE;
  const edges = [
    exceeds(better.orders, worse.orders) && "more customers",
    exceeds(better.dishes, worse.dishes) && "a longer menu",
    exceeds(better.medianPrice, worse.medianPrice) && "higher prices",
    exceeds(worse.medianPrice, better.medianPrice) && "lower prices",
    exceeds(worse.spent, better.spent) && "a smaller bill",
  ].filter((edge) => edge !== false);
  return edges.length > 0 ? `${lead}, with ${new Intl.ListFormat("en-GB").format(edges)}.` : `${lead}.`;
}
