import type { Draws, Families, Twist } from "./types.ts";

/**
 * What the fitted families share. Late in the real event the crowd held near 245, and in its final it went from about
 * 126 to 680. About one open restaurant in twenty shut during service, and one in eight on the first afternoon.
 */
export const fittedBase = ({ between, scale }: Draws): Twist => ({
  demand: { crowd: scale(180, 400), swing: between(0, 0.6), priceScale: 980, breadth: 1, prestige: 0 },
  shutting: between(0.03, 0.15),
});

const PRICE_BLIND = { shape: "flat" } as const;

/** The first ten are the ways of choosing a listing that fit the real event's late turns about equally well. */
export const FITTED = {
  "price-650": () => ({ demand: { priceScale: 650 } }),
  "price-980": () => ({}),
  "price-power": () => ({ demand: { shape: "weak-power", priceScale: 20 } }),
  "price-blind": () => ({ demand: PRICE_BLIND }),
  "half-thrifty": () => ({ demand: { priceScale: 315, tastes: [PRICE_BLIND, {}] } }),
  "half-budget": () => ({ demand: { shape: "budget", priceScale: 325, tastes: [PRICE_BLIND, {}] } }),
  "four-purses": () => ({
    demand: { priceScale: 233, tastes: [{}, { purse: 2 }, PRICE_BLIND, PRICE_BLIND] },
  }),
  "mean-price": () => ({ demand: { ...PRICE_BLIND, breadth: 0.93, meanPrice: 1000 / 1020 } }),
  saturating: () => ({ demand: { ...PRICE_BLIND, saturation: 192, meanPrice: 1000 / 885 } }),
  "lowest-price": () => ({ demand: { ...PRICE_BLIND, breadth: 0.89, lowestPrice: 1000 / 790 } }),
  // About seven restaurants with a few dishes each, and each drew about the same.
  "first-afternoon": () => ({
    demand: { crowd: 48, breadth: 0.17 },
    smallRivals: { presence: 0.4, dishes: 5 },
  }),
  swinging: ({ between }) => ({ demand: { swing: between(0.7, 1) } }),
  shutting: ({ between }) => ({ shutting: between(0.3, 0.6) }),
} satisfies Families;
