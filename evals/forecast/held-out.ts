import { maxBy } from "es-toolkit";
import { demandBefore, learnDemand, likeliestModel } from "../../strategy/adaptive/demand/belief.ts";
import { type Centres, kindsAround, WIDE_KIND } from "../../strategy/adaptive/demand/priors.ts";
import { trusted } from "../../strategy/adaptive/record.ts";
import { forecastGame, type PlayedGame, type Report, reportOn } from "./score.ts";

export interface HeldOut extends Report {
  readonly game: string;
  readonly fromTurn: number;
  /** As fitted to the game's turns before `fromTurn`. */
  readonly centres: Centres;
}

const HELD_OUT_SHARE = 0.3;
const LEAST_TURNS = 6;

function centresOf({ turns, catalog }: PlayedGame): Centres {
  const belief = turns.reduce(
    (old, record) => learnDemand(old, trusted(record), catalog),
    demandBefore([WIDE_KIND]),
  );
  const { effect, fall } = likeliestModel(belief);
  return {
    crowd: Math.exp(effect("crowd")),
    // Few real dishes cost more than 700.
    priceScale: (700 - 100) / (fall(700) - fall(100)),
    breadth: effect("breadth"),
    prestige: effect("prestige"),
    reputation: effect("reputation"),
    paidShare: Math.exp(effect("paid")),
  };
}

/**
 * The shipped priors are centred on the real game, so its turns flatter them. This centres them anew on the
 * first turns of the longest game, and scores them from a cold start on its last. Null if no game is long enough.
 */
export function scoreHeldOut(games: readonly PlayedGame[]): HeldOut | null {
  const game = maxBy(games, ({ turns }) => turns.length);
  if (!game || game.turns.length < LEAST_TURNS) return null;
  const split = game.turns.length - Math.round(HELD_OUT_SHARE * game.turns.length);
  const centres = centresOf({ ...game, turns: game.turns.slice(0, split) });
  const forecasts = forecastGame(
    { ...game, turns: game.turns.slice(split) },
    demandBefore(kindsAround(centres)),
  );
  const [first] = forecasts;
  return first ? { game: game.name, fromTurn: first.turn, centres, ...reportOn(forecasts) } : null;
}
