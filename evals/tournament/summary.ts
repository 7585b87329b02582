import { groupBy, mapValues, range, sumBy } from "es-toolkit";
import { mean, quantile, sampleWithReplacement } from "simple-statistics";
import { seededRandom } from "../../game/random.ts";
import { TURN_GRANT } from "../../game/rules.ts";
import { BEST_FIXED } from "./hindsight.ts";
import type { Result } from "./result.ts";
import { CHAMPION, type Match } from "./tournament.ts";

/** A mean with its 95% confidence interval, which one game cannot give. */
export interface Interval {
  readonly value: number;
  readonly low: number | null;
  readonly high: number | null;
  readonly games: number;
}

/** Geometric means of one profit over another; null when no game has a profit to compare with. */
export interface Ratios {
  readonly champion: Interval | null;
  readonly bestFixed: Interval | null;
  /** Over twice the champion's profit, or 95% of the best fixed policy's where that is less. */
  readonly target: Interval | null;
}

export interface Score {
  readonly name: string;
  readonly games: number;
  readonly profit: Interval | null;
  readonly drawn: Ratios;
  readonly expected: Ratios;
  readonly firstPlaces: number;
  /** The share of orders served, over the games with ample supply. */
  readonly inStock: number | null;
  readonly inStockAfterFirstTurn: number | null;
  /** Its profit less the first entrant's, game by game; null for that entrant. */
  readonly paired: {
    readonly against: string;
    readonly drawn: Interval | null;
    readonly expected: Interval | null;
  } | null;
  /** The games that it finished ahead of each strategy that it met. */
  readonly ahead: Readonly<Record<string, number>>;
}

export interface Summary {
  readonly overall: Score[];
  readonly families: Record<string, Score[]>;
}

const RESAMPLES = 1000;
/** A loss has no logarithm, so it counts as this share of the yardstick's profit. */
const LEAST_RATIO = 0.01;

function bootstrap(values: number[], statistic: (sample: number[]) => number): Interval | null {
  if (values.length === 0) return null;
  const point = { value: statistic(values), games: values.length };
  if (values.length === 1) return { ...point, low: null, high: null };
  const random = seededRandom("bootstrap");
  const resampled = range(RESAMPLES).map(() =>
    statistic(sampleWithReplacement(values, values.length, random)),
  );
  return { ...point, low: quantile(resampled, 0.025), high: quantile(resampled, 0.975) };
}

function ratiosOf(name: string, matches: readonly Match[], measure: "profit" | "expectedProfit"): Ratios {
  const over = (yardstick: (profitOf: (entrant: string) => number) => number): Interval | null => {
    const ratios = matches.flatMap(({ results }) => {
      if (!results[BEST_FIXED]) return [];
      const profitOf = (entrant: string): number => (results[entrant] as Result)[measure];
      // Against next to nothing, any profit would look enormous.
      return yardstick(profitOf) < TURN_GRANT
        ? []
        : Math.max(LEAST_RATIO, profitOf(name) / yardstick(profitOf));
    });
    return bootstrap(ratios, (sample) => Math.exp(mean(sample.map(Math.log))));
  };
  return {
    champion: over((profitOf) => profitOf(CHAMPION)),
    bestFixed: over((profitOf) => profitOf(BEST_FIXED)),
    target: over((profitOf) => Math.min(2 * profitOf(CHAMPION), 0.95 * profitOf(BEST_FIXED))),
  };
}

function shareServed(counts: readonly Result["afterFirstTurn"][]): number | null {
  const orders = sumBy(counts, (count) => count.orders);
  return orders > 0 ? sumBy(counts, (count) => count.served) / orders : null;
}

function pairedWith(against: string, name: string, matches: readonly Match[]): Score["paired"] {
  const gain = (measure: "profit" | "expectedProfit"): Interval | null =>
    bootstrap(
      matches.map(
        ({ results }) => (results[name] as Result)[measure] - (results[against] as Result)[measure],
      ),
      mean,
    );
  return name === against ? null : { against, drawn: gain("profit"), expected: gain("expectedProfit") };
}

function scoresOf(matches: readonly Match[], names: readonly string[]): Score[] {
  return names.map((name) => {
    const resultIn = ({ results }: Match): Result => results[name] as Result;
    const results = matches.map(resultIn);
    const ample = matches.filter(({ world }) => world.supply === null).map(resultIn);
    return {
      name,
      games: matches.length,
      profit: bootstrap(
        results.map(({ profit }) => profit),
        mean,
      ),
      drawn: ratiosOf(name, matches, "profit"),
      expected: ratiosOf(name, matches, "expectedProfit"),
      firstPlaces: results.filter(({ place }) => place === 1).length,
      inStock: shareServed(ample),
      inStockAfterFirstTurn: shareServed(ample.map(({ afterFirstTurn }) => afterFirstTurn)),
      paired: pairedWith(names[0] as string, name, matches),
      ahead: mapValues(
        results[0]?.opponents ?? {},
        (_, opponent) =>
          results.filter(({ profit, opponents }) => profit > (opponents[opponent] ?? 0)).length,
      ),
    };
  });
}

export function summarise(matches: readonly Match[]): Summary {
  const names = Object.keys(matches[0]?.results ?? {});
  const families = Object.entries(groupBy(matches, ({ world }) => world.family));
  return {
    overall: scoresOf(matches, names),
    families: Object.fromEntries(families.map(([family, games]) => [family, scoresOf(games, names)])),
  };
}
