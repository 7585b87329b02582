import { mapValues, mean, meanBy, uniqBy } from "es-toolkit";
import type { Catalog } from "../../game/catalog.ts";
import { seededRandom } from "../../game/random.ts";
import { learnDemand, UNKNOWN_DEMAND } from "../../strategy/adaptive/demand/belief.ts";
import { foresee } from "../../strategy/adaptive/demand/foresee.ts";
import { trusted } from "../../strategy/adaptive/record.ts";
import type { TurnRecord } from "../../strategy/strategy.ts";
import { BASELINES, type Outcome } from "./baselines.ts";
import { type Distribution, logChance, rangeOf } from "./distribution.ts";

export interface PlayedGame {
  readonly name: string;
  readonly catalog: Catalog;
  /** Oldest first. */
  readonly turns: readonly TurnRecord[];
}

interface Mark {
  readonly low: number;
  readonly high: number;
  /** The chance that the forecast gives to its range. */
  readonly claimed: number;
  readonly logScore: number;
}

/** The learner's forecast of one outcome, and the baselines'. */
export interface Forecast extends Outcome, Mark {
  readonly game: string;
  readonly turn: number;
  readonly mid: number;
  readonly baselines: Readonly<Record<string, Mark>>;
}

const markOf = (distribution: Distribution, seen: number): Mark => ({
  ...rangeOf(distribution),
  logScore: logChance(distribution, seen),
});

/** Forecasts each turn from the game's turns before it, and only then learns it. */
export function forecastGame({ name, catalog, turns }: PlayedGame, prior = UNKNOWN_DEMAND): Forecast[] {
  const forecasts: Forecast[] = [];
  let belief = prior;
  for (const record of turns) {
    const { turn, restaurants } = record;
    const earlier = [...forecasts];
    for (const count of foresee(belief, record, catalog, seededRandom("forecast", turn))) {
      const seen = Math.round(count.seen);
      const next = {
        restaurant: count.restaurantId,
        of: count.of === "orders" ? "orders" : "revenue",
        dishes: restaurants.find(({ id }) => id === count.restaurantId)?.menu.length ?? 0,
      } as const;
      const past = earlier.filter(({ of }) => of === next.of);
      const baselines = mapValues(BASELINES, (baseline) => markOf(baseline(next, past), seen));
      const mid = (1 - count.zeroInflation) * mean(count.means);
      forecasts.push({ game: name, turn, ...next, seen, mid, ...markOf(count, seen), baselines });
    }
    belief = learnDemand(belief, trusted(record), catalog);
  }
  return forecasts;
}

export interface Score {
  /** The mean log of the chance given to what happened. Nearer 0 is better. */
  readonly logScore: number;
  /** The share of outcomes inside their 90% ranges. */
  readonly coverage: number;
  /** What `coverage` would be if the forecasts were exactly right. */
  readonly claimed: number;
}

export interface Scores extends Score {
  readonly outcomes: number;
  readonly baselines: Readonly<Record<string, Score>>;
}

function scoresOf(forecasts: readonly Forecast[]): Scores {
  const scoreBy = (pick: (forecast: Forecast) => Mark): Score => ({
    logScore: meanBy(forecasts, (one) => pick(one).logScore),
    coverage: meanBy(forecasts, (one) => Number(pick(one).low <= one.seen && one.seen <= pick(one).high)),
    claimed: meanBy(forecasts, (one) => pick(one).claimed),
  });
  return {
    outcomes: forecasts.length,
    ...scoreBy((one) => one),
    baselines: mapValues(BASELINES, (_, name) => scoreBy(({ baselines }) => baselines[name] as Mark)),
  };
}

export interface Report extends Scores {
  readonly turns: number;
  /** The same scores for each kind of outcome alone, or null where there is none. */
  readonly orders: Scores | null;
  readonly revenue: Scores | null;
}

export function reportOn(forecasts: readonly Forecast[]): Report {
  const scoresFor = (kind: Outcome["of"]): Scores | null => {
    const some = forecasts.filter(({ of }) => of === kind);
    return some.length > 0 ? scoresOf(some) : null;
  };
  const turns = uniqBy(forecasts, ({ game, turn }) => `${turn} ${game}`).length;
  return { turns, ...scoresOf(forecasts), orders: scoresFor("orders"), revenue: scoresFor("revenue") };
}
