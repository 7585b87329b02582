import { sumBy } from "es-toolkit";
import { figure } from "../../game/figures.ts";
import type { TurnSummary } from "../../memory/tables/operating.ts";
import type { Play } from "./field.ts";

export interface Leaks {
  readonly turns: number;
  /** The profit that these turns would have made with no leak. */
  readonly potential: number;
  /** The dearest first. A cost is rough, and null where nothing shows what it was. */
  readonly list: readonly { readonly cause: string; readonly count: number; readonly cost: number | null }[];
}

/** Where these turns lost money, and where they lost none. A lost customer is worth the mean sale. */
export function leaksOf(turns: readonly TurnSummary[]): Leaks {
  const total = (read: (turn: TurnSummary) => number): number => sumBy(turns, read);
  const served = total(({ dishesServed }) => dishesServed);
  const meanSale = served > 0 ? total(({ revenue }) => revenue) / served : null;
  const forStock = total(({ analysis }) => analysis.lostForStock);
  const otherwise = Math.max(0, total(({ dishesFailed }) => dishesFailed) - forStock);
  const empty = turns.filter(({ dishesServed, dishesFailed }) => dishesServed + dishesFailed === 0);
  const unfilled = total(({ analysis: { auction } }) => Math.max(0, auction.unitsAsked - auction.unitsWon));

  const leaks: [cause: string, count: number, cost: number | null][] = [
    ["Turns with no customer", empty.length, sumBy(empty, (turn) => Math.max(0, turn.expectedMargin))],
    ["Customers lost for lack of stock", forStock, meanSale && forStock * meanSale],
    ["Customers refused or not served", otherwise, meanSale && otherwise * meanSale],
    [
      "Turns with unpaid plates",
      turns.filter((turn) => turn.analysis.unpaid > 0).length,
      total((turn) => turn.analysis.unpaid),
    ],
    ["Units not won at the auction", unfilled, null],
    ["Units left over", total((turn) => turn.ingredientsWasted), total((turn) => turn.analysis.wasteCost)],
  ];
  const list = leaks.map(([cause, count, cost]) => ({ cause, count, cost }));
  return {
    turns: turns.length,
    potential: total(({ margin }) => margin) + sumBy(list, ({ cost }) => cost ?? 0),
    list: list.sort((a, b) => (b.cost ?? 0) - (a.cost ?? 0) || b.count - a.count),
  };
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
