import { maxBy, sumBy } from "es-toolkit";
import { NO_LIMITS, priceRange } from "../../../game/limits.ts";
import type { Situation } from "../../strategy.ts";
import type { Model } from "../demand/model.ts";
import type { Competitor } from "./field.ts";

/** As shares of the highest price. */
const LEVELS = [1, 0.8, 0.64, 0.5, 0.4, 0.3, 0.22, 0.16, 0.11, 0.07];
/** What the model expects counts as this many turns of the race. */
const MODEL_TURNS = 4;

/**
 * Blends each race so far with what the model expects of it, once we list everything at our best price.
 * Past takings alone are noisy, and ours may come from a price that we have since given up.
 */
export function withExpectedPace(
  field: readonly Competitor[],
  model: Model,
  { catalog, reputation, limits = NO_LIMITS }: Situation,
): Competitor[] {
  const draws = field.map((rival) => ({ rival, ...model.draw(rival.bands, rival.reputation) }));
  const elsewhere = model.home + sumBy(draws, ({ rival, pull }) => rival.presence * pull);
  const count = Math.max(1, Math.min(catalog.recipes.length, limits.maxDishes));
  const options = LEVELS.map((share) => {
    const price = share * priceRange(limits)[1];
    const pull = Math.exp(model.effect("ours")) * model.draw([{ count, price, grade: 0 }], reputation).pull;
    const perPull = model.crowd / (elsewhere + pull);
    return { perPull, takings: perPull * pull * price };
  });
  const { perPull = 0, takings = 0 } = maxBy(options, (option) => option.takings) ?? {};
  return draws.map(({ rival, pull, meanPrice }) => ({
    ...rival,
    race: {
      ours: rival.race.ours + MODEL_TURNS * takings,
      theirs: rival.race.theirs + MODEL_TURNS * rival.presence * perPull * pull * meanPrice,
      turns: rival.race.turns + MODEL_TURNS,
    },
  }));
}
