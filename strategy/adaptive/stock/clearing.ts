import { memoize, range, sum, sumBy } from "es-toolkit";
import { dot } from "../demand/gaussian.ts";
import type { Bounds } from "./bounds.ts";

export const BID_LADDER = [
  1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 15, 18, 21, 25, 30, 36, 43, 52, 64, 80, 100, 130,
];

// In rungs of the ladder: an ingredient's usual clearing price, how far it strays from turn to turn,
// and how far the ingredients differ.
const USUALS = range(-6, 2 * BID_LADDER.length).map((half) => half / 2);
const NOISES = [0.2, 0.45, 0.75, 1.2, 1.9, 3];
const SPREADS = [0.3, 0.8, 1.6, 3];
const KEPT_EACH_TURN = 0.75;
/** Keeps one freak lot from ruling anything out. */
const FREAK = 0.002;
/** Lets a few ingredients stand at any price, as when a rival corners them. */
const APART = 0.004;
const NEGLIGIBLE = 0.01;

/** Logistic, since a rival's change of mind moves a price further than a normal curve allows. */
const below = (z: number): number => 1 / (1 + Math.exp(-1.8 * z));
export const rungOf = (price: number): number => BID_LADDER.filter((bid) => bid < price).length;

function normalised(weights: readonly number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** By noise, rung and usual price: the chance that the rung is filled. */
const FILLS = NOISES.map((noise) =>
  BID_LADDER.map((_, rung) => USUALS.map((usual) => below((rung - usual) / noise))),
);

/** The ways that usual prices may lie over the ingredients. Dear auctions are the rarer. */
const MARKETS = USUALS.filter(
  (usual) => !Number.isInteger(usual) && (usual < 8 || (usual + 0.5) % 2 === 0),
).flatMap((centre) =>
  SPREADS.map((spread) => ({
    logChance: -Math.max(0, centre) / 2,
    usuals: normalised(USUALS.map((usual) => APART + Math.exp(-(((usual - centre) / spread) ** 2) / 2))),
  })),
);

/** How well each usual price explains an ingredient's auctions, the latest first. */
function likelihoodOf(lots: readonly (Bounds | undefined)[], fills: readonly number[][]): number[] {
  return lots.reduce(
    (likelihood, lot, age) => {
      if (!lot) return likelihood;
      const [enough, tooLittle] = [fills[rungOf(lot.high)], fills[rungOf(lot.low) - 1]];
      const weight = KEPT_EACH_TURN ** age;
      return likelihood.map(
        (value, i) => value * (FREAK + (enough?.[i] ?? 1) - (tooLittle?.[i] ?? 0)) ** weight,
      );
    },
    USUALS.map(() => 1),
  );
}

/**
 * For an ingredient, the chance that each bid of the ladder is filled, by Bayes' rule on a grid. All
 * ingredients together tell how much a price strays, and how much one's own past says about it.
 */
export function forecastFills(
  auctions: readonly ReadonlyMap<string, Bounds>[],
): (ingredient: string) => number[] {
  const ingredients = [...new Set(auctions.flatMap((lots) => [...lots.keys()]))];
  const byNoise = FILLS.map((fills) => {
    const likelihood = memoize((ingredient: string) =>
      likelihoodOf(
        auctions.map((lots) => lots.get(ingredient)),
        fills,
      ),
    );
    const seen = ingredients.map(likelihood);
    const scores = MARKETS.map(
      ({ logChance, usuals }) => logChance + sumBy(seen, (one) => Math.log(dot(usuals, one))),
    );
    return { fills, likelihood, scores };
  });
  const best = Math.max(...byNoise.flatMap(({ scores }) => scores));
  const likely = byNoise
    .map(({ scores, ...noise }) => {
      const markets = MARKETS.map(({ usuals }, i) => ({
        usuals,
        weight: Math.exp((scores[i] as number) - best),
      }));
      return { ...noise, markets: markets.filter(({ weight }) => weight > NEGLIGIBLE) };
    })
    .filter(({ markets }) => markets.length > 0);
  const total = sumBy(likely, ({ markets }) => sumBy(markets, ({ weight }) => weight));

  return (ingredient) => {
    const posteriors = likely.map(({ fills, likelihood, markets }) => {
      const own = likelihood(ingredient);
      const shares = markets.map(({ usuals, weight }) => weight / total / dot(usuals, own));
      const posterior = own.map(
        (value, i) =>
          value * sumBy(markets, ({ usuals }, n) => (usuals[i] as number) * (shares[n] as number)),
      );
      return { fills, posterior };
    });
    return BID_LADDER.map((_, rung) =>
      sumBy(posteriors, ({ fills, posterior }) => dot(fills[rung] as number[], posterior)),
    );
  };
}
