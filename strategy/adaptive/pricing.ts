import { maxBy, meanBy, range, sumBy, uniq } from "es-toolkit";
import { median, quantile, variance } from "simple-statistics";
import { MAX_PRICE, TURN_GRANT } from "../../game/rules.ts";
import type { MenuItem } from "../../game/tools.ts";
import type { Recipe } from "../../game/wire.ts";
import { legalPrice } from "../menu.ts";
import type { Situation } from "../strategy.ts";
import type { Scenario } from "./forecast.ts";
import { dot } from "./gaussian.ts";
import { gradeOf } from "./shelves.ts";

/** The first `bands` of the catalog by prestige, each dish at `level × exp(tilt × grade)`. */
interface Policy {
  readonly bands: number;
  readonly level: number;
  readonly tilt: number;
  /** The highest price, if not the server's. */
  readonly cap?: number;
}

interface Scored {
  readonly policy: Policy;
  /** By scenario. */
  readonly profits: readonly number[];
  readonly orders: number[];
}

/** Where each band ends, as a share of the catalog. */
const BAND_ENDS = [0.02, 0.05, 0.1, 0.2, 0.33, 0.5, 0.67, 0.8, 0.92, 1];
const LEVELS = range(36).map((step) => 1.3 * MAX_PRICE * 0.877 ** step);
const TILTS = [0, 0.07, 0.15, 0.27, 0.42];
/** Standard deviations of stock above demand, for pricing only: the basket is sized exactly. */
const SAFETY = 2.5;
const MAX_SPREAD = 0.45;
/** Levels that the server refuses. Without them, doubt about a price near its limit would look like agreement. */
const LEVELS_BEYOND = [1.14, 1.3, 1.48, 1.69].map((factor) => factor * MAX_PRICE);
/** The turns over which a trial of prices is taken to pay back. */
const PAYBACK_TURNS = 4;

interface Band {
  readonly recipes: readonly Recipe[];
  readonly grade: number;
  /** For the menu that ends with this band: the ingredients of an order cost `perOrder`, and a
   * standard deviation of stock costs `buffer × √orders`. */
  readonly perOrder: number;
  readonly buffer: number;
}

function bandsOf({ catalog }: Situation, unitCost: (ingredient: string) => number): Band[] {
  const ranked = catalog.recipes.toSorted((a, b) => b.prestige - a.prestige);
  const ends = uniq(BAND_ENDS.map((share) => Math.ceil(share * ranked.length)));
  const units = new Map<string, number>();
  return ends.map((end, i) => {
    const recipes = ranked.slice(ends[i - 1] ?? 0, end);
    for (const [ingredient, count] of recipes.flatMap((recipe) => Object.entries(recipe.ingredients))) {
      units.set(ingredient, (units.get(ingredient) ?? 0) + count);
    }
    return {
      recipes,
      grade: meanBy(recipes, ({ name }) => gradeOf(name, catalog)),
      perOrder: sumBy([...units], ([ingredient, count]) => (unitCost(ingredient) * count) / end),
      buffer: sumBy([...units], ([ingredient, count]) => unitCost(ingredient) * Math.sqrt(count / end)),
    };
  });
}

function priceAt({ level, tilt, cap = MAX_PRICE }: Policy, grade: number): number {
  return Math.min(cap, level * Math.exp(tilt * grade));
}

/** A policy's profit in each scenario, with a stock that the balance can pay for. */
function scoreOf(
  policy: Policy,
  bands: readonly Band[],
  scenarios: readonly Scenario[],
  balance: number,
): Scored {
  const listed = bands.slice(0, policy.bands);
  const shelves = listed.map(({ recipes, grade }) => ({
    count: recipes.length,
    grade,
    price: priceAt(policy, grade),
  }));
  const outcomes = scenarios.map((scenario) => scenario.outcome(shelves));
  const { perOrder, buffer } = listed.at(-1) as Band;
  const orders = outcomes.map((outcome) => outcome.orders);
  const peak = quantile(orders, 0.9);
  const bill = Math.min(balance, perOrder * peak + SAFETY * buffer * Math.sqrt(peak));
  // Stock without a buffer runs out unevenly, so it serves fewer than it could.
  const capacity = ((Math.sqrt(buffer ** 2 / 4 + 4 * perOrder * balance) - buffer / 2) / (2 * perOrder)) ** 2;
  const profits = outcomes.map((one) => Math.min(one.orders, capacity || 0) * one.meanPrice - bill);
  return { policy, profits, orders };
}

/**
 * How far to spread prices, in logs. A spread costs its square and teaches its square for each order,
 * and a wrong price costs the variance of the scenarios' `favourites`. This balances the two.
 */
function spreadFor(favourites: readonly Policy[], orders: number): number {
  const known = 1 / variance(favourites.map((policy) => Math.log(priceAt(policy, 0))));
  const worthKnowing = Math.sqrt(PAYBACK_TURNS * orders);
  return Math.min(MAX_SPREAD, Math.sqrt(Math.max(0, worthKnowing - known) / orders));
}

/** The menu with the highest expected profit, found by improving one choice at a time. */
export function chooseMenu(
  scenarios: readonly Scenario[],
  situation: Situation,
  unitCost: (ingredient: string) => number,
): MenuItem[] {
  const { catalog, balance, nudge } = situation;
  const bands = bandsOf(situation, unitCost);
  const score = (policy: Policy): Scored => scoreOf(policy, bands, scenarios, Math.max(0, balance));
  const byLevel = LEVELS.map((level) => score({ bands: bands.length, level, tilt: 0 }));
  const idealsOf = (scored: Scored[]): Scored[] =>
    scenarios.map((_, i) => maxBy(scored, ({ profits }) => profits[i] as number) as Scored);
  // Profit counts nearly as a share of what the scenario allows. Else the richest guesses would set the price.
  const weights = idealsOf(byLevel).map(
    ({ profits }, i) => (Math.max(0, profits[i] as number) + TURN_GRANT) ** -0.85,
  );
  const bestOf = (scored: Scored[]): Policy =>
    (maxBy(scored, ({ profits }) => dot(profits, weights)) as Scored).policy;

  let best = bestOf(byLevel);
  const improve = (changes: Partial<Policy>[]): void => {
    best = bestOf([best, ...changes.map((change) => ({ ...best, ...change }))].map(score));
  };
  improve(TILTS.map((tilt) => ({ tilt })));
  improve(range(1, bands.length).map((count) => ({ bands: count })));
  improve([0.7, 0.8, 0.88, 0.94, 1.06, 1.13, 1.25, 1.4].map((factor) => ({ level: best.level * factor })));

  const beyond = LEVELS_BEYOND.map((level) => score({ bands: bands.length, level, tilt: 0, cap: level }));
  const favourites = idealsOf([...byLevel, ...beyond]).map(({ policy }) => policy);
  const spread = spreadFor(favourites, 1 + median(score(best).orders));
  return bands
    .slice(0, best.bands)
    .flatMap(({ recipes }) => recipes)
    .map(({ name }, i) => {
      const trial = Math.exp((((i + 1) % 3) - 1) * spread);
      return { name, price: legalPrice(priceAt(best, gradeOf(name, catalog)) * trial * nudge.price) };
    });
}
