import { clamp, mapValues, meanBy, range, sumBy } from "es-toolkit";
import { seededRandom } from "../../game/random.ts";
import { TURN_GRANT } from "../../game/rules.ts";
import { formatSpec } from "../../strategy/parameters.ts";
import type { Parameter, ParameterValues } from "../../strategy/strategy.ts";
import { type GamePool, playPairs } from "../tournament/pools.ts";
import type { Series } from "../tournament/series.ts";

// The search is SPSA. Each game is played twice, with every parameter nudged one way at random and then the other
// way, and all move towards the winner. So a game tells on every parameter at once.

/** Fixed, so that the search is the same for any number of workers. */
const GAMES_IN_A_STEP = 4;
/** As shares of a parameter's range, in the first step and in the last. */
const NUDGE = [0.2, 0.08] as const;
const STRIDE = [0.2, 0.04] as const;
const FINAL_SHARE = 1 / 3;

export interface Search {
  readonly series: Series;
  /** The strategy's name or path, and the values that stay as they are. */
  readonly source: string;
  readonly fixed: ParameterValues;
  readonly parameters: Readonly<Record<string, Parameter>>;
  readonly games: number;
  readonly onGame?: () => void;
}

/** Each parameter's place in its range, from 0 to 1. */
type Point = Readonly<Record<string, number>>;

function valuesAt(point: Point, parameters: Search["parameters"]): ParameterValues {
  return mapValues(parameters, ({ min, max, step }, name) => {
    const value = min + (max - min) * (point[name] as number);
    const rounded = step ? (Math.round(value / step) * step).toPrecision(12) : value.toPrecision(3);
    return clamp(Number(rounded), min, max);
  });
}

/** The best values found, and the games that it took. They are only a candidate until fresh games confirm them. */
export async function searchParameters(
  pool: Pick<GamePool, "map">,
  { series, source, fixed, parameters, games, onGame }: Search,
): Promise<{ values: ParameterValues; games: number }> {
  const random = seededRandom(series.seed, "tune");
  const steps = Math.ceil(games / GAMES_IN_A_STEP);
  let point: Point = mapValues(parameters, ({ value, min, max }) =>
    max > min ? (value - min) / (max - min) : 0,
  );
  const path = [point];
  let played = 0;

  for (let step = 0; step < steps; step++) {
    const shrunk = ([first, last]: readonly [number, number]): number =>
      first * (last / first) ** (step / Math.max(1, steps - 1));
    const specAt = (ways: Point, side: number): string => {
      const nudged = mapValues(parameters, ({ min, max, step: grain = 0 }, name) => {
        // A nudge of less than half a step would round to nothing.
        const nudge = Math.max(shrunk(NUDGE), grain / 2 / (max - min) || 0);
        return (point[name] as number) + side * nudge * (ways[name] as number);
      });
      return formatSpec(source, { ...fixed, ...valuesAt(nudged, parameters) });
    };
    const trials = range(played, Math.min(games, played + GAMES_IN_A_STEP)).map((index) => {
      const ways = mapValues(parameters, () => (random() < 0.5 ? -1 : 1));
      return { index, ways, strategies: [specAt(ways, -1), specAt(ways, 1)] as const };
    });

    const gains: number[] = [];
    for await (const [a, b] of playPairs(pool, series, trials)) {
      const [less, more] = [a.result.expectedProfit, b.result.expectedProfit];
      gains.push((more - less) / (Math.abs(more) + Math.abs(less) + TURN_GRANT));
      onGame?.();
    }
    played += gains.length;
    if (gains.length < trials.length) break;
    // Scaled by the gains' own size, so that the stride suits any strategy.
    const size = sumBy(gains, Math.abs) || 1;
    point = mapValues(point, (at, name) => {
      const slope =
        sumBy(trials, ({ ways }, trial) => (ways[name] as number) * (gains[trial] as number)) / size;
      return clamp(at + shrunk(STRIDE) * slope, 0, 1);
    });
    path.push(point);
  }
  const last = path.slice(-Math.ceil(FINAL_SHARE * path.length));
  const settled = mapValues(point, (_, name) => meanBy(last, (one) => one[name] as number));
  return { values: valuesAt(settled, parameters), games: played };
}
