import type { Recipe } from "../../game/wire.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { drawWorld, type Family, type World } from "../arena/world.ts";
import { champion } from "./fixed.ts";
import { BEST_FIXED, bestInHindsight, type FixedPolicy } from "./hindsight.ts";
import { playGame, type Result } from "./play.ts";
import type { MarketMode } from "./trader.ts";

export const CHAMPION = champion.name;

export interface Tournament {
  /** Their names differ from one another, and from those of the two yardsticks. */
  readonly entrants: readonly Strategy[];
  readonly recipes: readonly Recipe[];
  readonly families: readonly Family[];
  readonly turns: number;
  readonly seed: number;
  readonly market: MarketMode;
}

export interface Match {
  /** With the family, it gives the same world to `opuscoli arena`. */
  readonly seed: number;
  readonly world: World;
  readonly bestFixed: FixedPolicy;
  /** By entrant. */
  readonly results: Readonly<Record<string, Result>>;
}

/** Plays game number `index`, from 0, for each entrant and both yardsticks. The families take turns. */
export function playMatch(
  { entrants, recipes, families, turns, market, ...tournament }: Tournament,
  index: number,
): Match {
  const seed = tournament.seed + index;
  const world = drawWorld(families[index % families.length] as Family, seed);
  const fixture = { seed, world, recipes, turns };
  const reference = playGame(champion, fixture, "off");
  const best = bestInHindsight(fixture, reference.fields);
  const results = Object.fromEntries([
    ...entrants.map((entrant) => [entrant.name, playGame(entrant, fixture, market).result]),
    [CHAMPION, reference.result],
    [BEST_FIXED, best.result],
  ]);
  return { seed, world, bestFixed: best.policy, results };
}
