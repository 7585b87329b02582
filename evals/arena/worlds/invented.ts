import { pick } from "../draw.ts";
import type { Demand, Draws, Families, PriceShape, Twist } from "./types.ts";

/** What the invented families share: a steady crowd that minds prices more than the real one did. */
export const inventedBase = ({ between, scale }: Draws): Twist => ({
  demand: {
    crowd: between(200, 290),
    priceScale: scale(350, 1200),
    breadth: between(0.9, 1),
    prestige: between(0, 0.4),
  },
});

const anyDemand = ({ random, between, scale }: Draws): Demand => ({
  crowd: scale(80, 600),
  shape: pick(["exponential", "linear", "power", "logistic"], random()),
  priceScale: scale(100, 3000),
  breadth: between(0.3, 1.1),
  prestige: between(0, 1.5),
  reputation: between(0, 1.5),
  home: random() < 0.5 ? 0 : scale(50, 600),
  archetypes: random() < 0.5,
});
const shaped =
  (shape: PriceShape) =>
  ({ scale }: Draws): Twist => ({ demand: { shape, priceScale: scale(200, 1200) } });
const scarce = ({ between }: Draws): Twist => ({ supply: Math.round(between(2500, 6000)) });

/** The test of robustness. Each family but the first and the last changes one thing. */
export const INVENTED = {
  recorded: () => ({}),
  thrifty: ({ scale }) => ({ demand: { priceScale: scale(100, 300) } }),
  lavish: ({ scale }) => ({ demand: { priceScale: scale(1200, 3000) } }),
  "weak-breadth": ({ between }) => ({ demand: { breadth: between(0, 0.5) } }),
  "strong-breadth": ({ between }) => ({ demand: { breadth: between(1.05, 1.3) } }),
  prestige: ({ between }) => ({ demand: { prestige: between(1, 2.5) } }),
  reputation: ({ between }) => ({ demand: { reputation: between(1, 2.5) } }),
  linear: shaped("linear"),
  power: shaped("power"),
  logistic: shaped("logistic"),
  "stay-home": ({ scale }) => ({ demand: { home: scale(100, 1000) } }),
  archetypes: () => ({ demand: { archetypes: true } }),
  "small-crowd": ({ scale }) => ({ demand: { crowd: scale(25, 90) } }),
  "large-crowd": ({ scale }) => ({ demand: { crowd: scale(600, 2450) } }),
  scarce,
  "hidden-meals": () => ({ hidesRivalMeals: true }),
  change: (draws) => ({
    change: { afterTurns: Math.round(draws.between(4, 7)), demand: anyDemand(draws) },
  }),
  traders: (draws) => ({ ...scarce(draws), traders: { offers: 8, needs: 6, dishonesty: 0 } }),
  swindlers: (draws) => ({ ...scarce(draws), traders: { offers: 8, needs: 6, dishonesty: 0.5 } }),
  wild: (draws) => ({ demand: anyDemand(draws), hidesRivalMeals: draws.random() < 0.3 }),
} satisfies Families;
