import { randomNormal } from "d3-random";
import type { Catalog } from "../../../game/catalog.ts";
import type { Random } from "../../../game/random.ts";
import type { TurnRecord } from "../../strategy.ts";
import { type DemandBelief, withEarners } from "./belief.ts";
import { type Count, evidenceOf } from "./evidence.ts";
import { drawGuesses } from "./guesses.ts";
import { AT } from "./model.ts";

const GUESSES = 600;

/** A restaurant's count in a turn, and its mean in each of many equally likely guesses. */
export interface Foreseen extends Count {
  readonly means: readonly number[];
}

/** What a belief expects of a turn that it has not learned, given the menus and who was open. */
export function foresee(
  before: DemandBelief,
  record: TurnRecord,
  catalog: Catalog,
  random: Random,
): Foreseen[] {
  const belief = withEarners(before, record);
  const { counts, predict } = evidenceOf(record, catalog, belief.earners);
  const normal = randomNormal.source(random)();
  const logMeans = drawGuesses(belief, GUESSES, random).map(({ vector, priceSeen, swing }) =>
    predict(vector.with(AT.surge, swing * normal()), priceSeen),
  );
  return counts.flatMap((count, row) =>
    count.of === "band" ? [] : { ...count, means: logMeans.map((guess) => Math.exp(guess[row] as number)) },
  );
}
