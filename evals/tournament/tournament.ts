import type { Strategy } from "../../strategy/strategy.ts";
import type { World } from "../arena/world.ts";
import { champion } from "./fixed.ts";
import { BEST_FIXED, bestInHindsight } from "./hindsight.ts";
import { type Fixture, playGame, playTogether } from "./play.ts";
import type { FixedPolicy } from "./policy.ts";
import type { Result } from "./result.ts";
import type { MarketMode } from "./trader.ts";

export const CHAMPION = champion.name;

export interface Format {
  readonly market: MarketMode;
  /** Whether the entrants share one game. Otherwise each plays it alone, in the same seat. */
  readonly together: boolean;
}

export interface Match {
  /** With the family, it gives the same world to `opuscoli arena`. */
  readonly seed: number;
  readonly world: World;
  /** Null where strategies meet, since a policy that is best against a passive field is no yardstick there. */
  readonly bestFixed: FixedPolicy | null;
  /** By entrant. */
  readonly results: Readonly<Record<string, Result>>;
}

/** The entrants' names differ from one another, and from those of the two yardsticks. */
export function playMatch(
  entrants: readonly Strategy[],
  fixture: Fixture,
  { market, together }: Format,
): Match {
  const { seed, world, reacting = [] } = fixture;
  const plays = together
    ? playTogether(entrants, fixture, market)
    : entrants.map((entrant) => playGame(entrant, fixture, market));
  const results = Object.fromEntries(plays.map(({ result }, seat) => [entrants[seat]?.name, result]));
  if (together || reacting.length > 0) return { seed, world, bestFixed: null, results };

  const reference = playGame(champion, fixture, "off");
  const { policy, result } = bestInHindsight(fixture, reference.fields);
  return {
    seed,
    world,
    bestFixed: policy,
    results: { ...results, [CHAMPION]: reference.result, [BEST_FIXED]: result },
  };
}
