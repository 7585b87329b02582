import type { Random } from "../../../game/random.ts";
import { type DemandBelief, grown } from "./belief.ts";
import { dot, drawPairs, plus, recentre, renew, type Vector } from "./gaussian.ts";
import { AT, type PriceSeen, SLOPES } from "./model.ts";
import { CROWD, swingAt } from "./swing.ts";

/** One guess at a usual turn, and at how far turns swing around it. */
export interface Guess {
  readonly vector: Vector;
  readonly priceSeen: PriceSeen;
  readonly swing: number;
}

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** About `count` equally likely guesses. Every hypothesis has a pair at least, so that a plan allows for each. */
export function drawGuesses(belief: DemandBelief, count: number, random: Random): Guess[] {
  let drawn = 0;
  return belief.hypotheses.flatMap(({ gaussian, kind, weight }) => {
    const centred = recentre(grown(gaussian, belief), grown(kind.prior, belief), SLOPES);
    const usualTurn = renew(centred, AT.surge, 1);
    const pull = usualTurn.precision.getRow(AT.crowd);
    const certainty = pull[AT.crowd] as number;
    return drawPairs(usualTurn, Math.max(1, Math.round((weight * count) / 2)), random).map((vector) => {
      // Steps of the golden ratio spread the swings evenly over every run of guesses.
      const { swing, usual } = swingAt(belief.swings, ((drawn++ + 0.5) * GOLDEN_RATIO) % 1);
      // The fits took one swing for all. The part of the crowd that no other effect explains is redrawn for this one.
      const own = dot(pull, plus(vector, usualTurn.mean, -1)) / certainty;
      const shift = usual
        ? usual.level + own * (Math.sqrt((usual.variance + CROWD.drift ** 2) * certainty) - 1)
        : 0;
      const crowd = (vector[AT.crowd] as number) + shift;
      return { vector: vector.with(AT.surge, 0).with(AT.crowd, crowd), priceSeen: kind.priceSeen, swing };
    });
  });
}
