import { sumBy } from "es-toolkit";
import { TURN_GRANT } from "../../../game/rules.ts";
import type { Situation } from "../../strategy.ts";
import type { DemandBelief } from "../demand/belief.ts";
import { TRUST } from "../demand/evidence.ts";
import { drawGuesses } from "../demand/guesses.ts";
import { createModel, type Model } from "../demand/model.ts";
import type { PriceBand } from "../demand/price-bands.ts";
import type { Competitor } from "../rivals/field.ts";
import type { Threat } from "../rivals/rivalry.ts";

const SCENARIOS = 64;

/** What a menu of ours draws when the crowd is of its median size. */
export interface Outcome {
  readonly orders: number;
  /** The share of its orders that goes to each price band. */
  readonly shares: readonly number[];
  readonly meanPrice: number;
  /** What the threats take meanwhile, each times its weight. */
  readonly threatRevenue: number;
  /** The weight of the threats that copy us, and so lose to stock what we do. */
  readonly copiers: number;
}

/** One way that the next service could go: a model of the customers, and the rivals that open. */
export interface Scenario {
  readonly model: Model;
  /** The standard deviation of the log of the crowd that reaches us. */
  readonly swing: number;
  outcome(bands: readonly PriceBand[]): Outcome;
}

export function drawScenarios(
  demand: DemandBelief,
  field: readonly Competitor[],
  threats: readonly Threat[],
  { random, reputation }: Situation,
): Scenario[] {
  const weights = new Map(threats.map(({ rival, weight }) => [rival, weight]));
  return drawGuesses(demand, SCENARIOS, random).map(({ vector, priceSeen, swing }) => {
    const model = createModel(vector, priceSeen);
    function totals(rivals: readonly Competitor[], bandsOf: (rival: Competitor) => readonly PriceBand[]) {
      const sums = { pull: 0, takings: 0 };
      for (const rival of rivals) {
        const { pull, meanPrice } = model.draw(bandsOf(rival), rival.reputation);
        sums.pull += pull;
        sums.takings += (weights.get(rival) ?? 0) * pull * meanPrice;
      }
      return sums;
    }
    const open = field.filter(({ presence }) => random() < presence);
    const followers = open.filter(({ follows }) => follows !== null);
    const fixed = totals(
      open.filter(({ follows }) => follows === null),
      ({ bands }) => bands,
    );
    const copiers = sumBy(followers, (rival) => weights.get(rival) ?? 0);
    const edge = Math.exp(model.effect("ours"));
    return {
      model,
      swing: Math.sqrt(swing ** 2 + 1 / TRUST.ours.dispersion),
      outcome(bands) {
        const { pull, shares, meanPrice } = model.draw(bands, reputation);
        const copies = totals(followers, ({ follows }) =>
          bands.map(({ count, price, grade }) => ({ count, price: price * (follows ?? 1), grade })),
        );
        const perPull = model.crowd / (model.home + fixed.pull + edge * (pull + copies.pull));
        const threatRevenue = (fixed.takings + edge * copies.takings) * perPull;
        return { orders: edge * pull * perPull, shares, meanPrice, threatRevenue, copiers };
      },
    };
  });
}

/**
 * What a coin counts for in a scenario in which a turn earns this much. Each then counts nearly by the share of
 * its earnings that a choice keeps. Else the richest guesses would set the price and the stock.
 */
export function importanceOf(earnings: number): number {
  return (Math.max(0, earnings) + TURN_GRANT) ** -0.85;
}

/** The mean crowd over the median one. */
export function meanSurge({ swing }: Pick<Scenario, "swing">): number {
  return Math.exp(swing ** 2 / 2);
}
