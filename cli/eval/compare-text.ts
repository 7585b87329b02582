import { sortBy, sum } from "es-toolkit";
import type { Comparison } from "../../evals/compare/compare.ts";
import type { Sources } from "../../evals/compare/sources.ts";
import { tabulate } from "../../evals/table.ts";
import { printable } from "../../game/text.ts";
import type { Estimate } from "../../strategy/plan.ts";
import { money, percent, signed } from "./format.ts";

const CAUSES: Record<keyof Sources, string> = {
  customers: "the number of orders",
  prices: "what an order pays",
  stockOuts: "orders lost for lack of stock",
  ingredients: "the auction's bill",
  trading: "the market",
};
const FAMILIES_NAMED = 3;

export const span = ({ low, high }: Estimate, format = signed): string => `${format(low)} to ${format(high)}`;
const points = (share: number): string => signed(100 * share);

export function sourcesTable(sources: Sources): string {
  const rows = Object.entries(CAUSES).map(([cause, name]) => [name, signed(sources[cause as keyof Sources])]);
  return tabulate(["Where it comes from", "B less A"], rows);
}

/** The verdict, in one sentence. */
export function verdictSentence({
  verdict,
  difference,
  firstPlaces,
  a,
  b,
  games,
  stopped,
}: Comparison): string {
  const [nameA, nameB] = [printable(a.strategy), printable(b.strategy)];
  if (stopped === "identical")
    return `No difference shows: ${nameB} earned the same as ${nameA} in all ${games} simulated games.`;
  const share = a.profit > 0 ? `, or ${percent(Math.abs(difference.mid) / a.profit)}` : "";
  const clash = {
    better: firstPlaces.high < 0,
    worse: firstPlaces.low > 0,
    unclear: firstPlaces.low * firstPlaces.high > 0,
  }[verdict];
  const places = clash ? `, but it comes first ${firstPlaces.mid > 0 ? "more" : "less"} often` : "";
  return verdict === "unclear"
    ? `It is unclear whether ${nameB} is better than ${nameA}: after ${games} simulated games the difference is ${span(difference)} a game${places}.`
    : `${nameB} is ${verdict} than ${nameA}: it earns ${money(Math.abs(difference.mid))} ${verdict === "better" ? "more" : "less"} a simulated game${share} (${span(difference)})${places}.`;
}

const WHY_IT_STOPPED: Record<Comparison["stopped"], string> = {
  clear: "It stopped when the answer was clear.",
  identical: "It stopped since no game differed.",
  budget: "The budget ended; --games raises it.",
  interrupted: "It was interrupted.",
};

export function comparisonTables(comparison: Comparison): string {
  const { a, b, difference, firstPlaces, games, stopped, sources, byFamily, byTurn } = comparison;
  const totals = tabulate(
    ["", "A", "B", "B less A"],
    [
      ["Profit a game", money(a.profit), money(b.profit), `${signed(difference.mid)} (${span(difference)})`],
      [
        "First places",
        `${a.firstPlaces}/${games}`,
        `${b.firstPlaces}/${games}`,
        `${points(firstPlaces.mid)} points (${span(firstPlaces, points)})`,
      ],
    ],
  );
  const families = sortBy(Object.entries(byFamily), [([, gain]) => -Math.abs(gain)]).slice(0, FAMILIES_NAMED);
  const [first = 0, ...later] = byTurn;
  const causes = `${sourcesTable(sources)}
By turn: ${signed(first)} in the first, ${signed(sum(later))} in the rest.
Largest by family: ${families.map(([family, gain]) => `${family} ${signed(gain)}`).join(", ")}.`;
  return `${totals}${stopped === "identical" ? "" : `\n${causes}`}

Each played the same ${games} games. ${WHY_IT_STOPPED[stopped]}
Brackets hold 95% intervals that allow for stopping early. Profit leaves out the luck of the customers' choices.`;
}
