import { sumBy } from "es-toolkit";
import type { TurnSummary } from "../../memory/tables/operating.ts";
import { counted, figure } from "../format.ts";
import type { Play } from "./field.ts";

export interface Leak {
  readonly text: string;
  /** Roughly what it cost; null where no sale shows what a customer is worth. */
  readonly cost: number | null;
}

/** Where these turns lost money, the dearest first. A lost customer is worth the mean sale. */
export function leaksOf(turns: readonly TurnSummary[]): Leak[] {
  const total = (read: (turn: TurnSummary) => number): number => sumBy(turns, read);
  const served = total(({ dishesServed }) => dishesServed);
  const worth = (customers: number): number | null =>
    served > 0 ? (customers * total(({ revenue }) => revenue)) / served : null;
  const forStock = total(({ analysis }) => analysis.lostForStock);
  const otherwise = total(({ dishesFailed }) => dishesFailed) - forStock;
  const empty = turns.filter(({ dishesServed, dishesFailed }) => dishesServed + dishesFailed === 0);
  const unfilled = total(({ analysis: { auction } }) => Math.max(0, auction.unitsAsked - auction.unitsWon));
  const unpaid = total(({ analysis }) => analysis.unpaid);
  const wasted = total(({ ingredientsWasted }) => ingredientsWasted);

  const leaks: [count: number, text: string, cost: number | null][] = [
    [
      empty.length,
      `${counted(empty.length, "turn")} with no customer`,
      sumBy(empty, (t) => t.expectedMargin - t.margin),
    ],
    [forStock, `${counted(forStock, "customer")} lost for lack of stock`, worth(forStock)],
    [otherwise, `${counted(otherwise, "customer")} refused or not served in time`, worth(otherwise)],
    [unpaid, "Plates served but not paid for", unpaid],
    [wasted, `${counted(wasted, "unit")} of stock left over`, total(({ analysis }) => analysis.wasteCost)],
    [unfilled, `${counted(unfilled, "unit")} not won at the auction`, null],
  ];
  return leaks
    .filter(([count]) => count > 0)
    .map(([, text, cost]) => ({ text, cost }))
    .sort((a, b) => (b.cost ?? 0) - (a.cost ?? 0));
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
