import { range } from "es-toolkit";
import type { Catalog } from "../../game/catalog.ts";
import type { Random } from "../../game/random.ts";
import type { MenuItem } from "../../game/tools.ts";
import type { TurnRecord } from "../strategy.ts";
import { learnDemand, UNKNOWN_DEMAND } from "./demand/belief.ts";
import { drawGuesses, type Guess } from "./demand/guesses.ts";
import { createModel } from "./demand/model.ts";
import { byDish, priceBandsOf } from "./demand/price-bands.ts";
import { trusted } from "./record.ts";

/** One way that customers may choose. A listing's mean orders are `crowd × pull / (all open pulls + home)`. */
export interface LearnedDemand {
  /** In the median turn. */
  readonly crowd: number;
  /** The standard deviation of the log of the crowd from turn to turn. */
  readonly swing: number;
  readonly home: number;
  /** A factor on the pulls of our own restaurant. */
  readonly ourEdge: number;
  /** One for each listing. */
  pulls(menu: readonly MenuItem[], reputation: number): number[];
}

/** Many more than are asked for, so that an unlikely hypothesis is drawn no more often than it deserves. */
const POOL = 400;

/** Worlds drawn from what these turns support, for playing them again in another way. */
export function drawDemands(
  records: readonly TurnRecord[],
  catalog: Catalog,
  count: number,
  random: Random,
): LearnedDemand[] {
  const belief = records.reduce((old, record) => learnDemand(old, trusted(record), catalog), UNKNOWN_DEMAND);
  const guesses = drawGuesses(belief, POOL, random);
  return range(count).map(() => {
    const { vector, priceSeen, swing } = guesses[Math.floor(random() * guesses.length)] as Guess;
    const model = createModel(vector, priceSeen);
    return {
      crowd: model.crowd,
      swing,
      home: model.home,
      ourEdge: Math.exp(model.effect("ours")),
      pulls(menu, reputation) {
        const bands = priceBandsOf(menu, catalog);
        const { pull, shares } = model.draw(bands, reputation);
        const each = byDish(bands, (band) => pull * (shares[band] as number));
        return menu.map(({ name }) => each.get(name) ?? 0);
      },
    };
  });
}
