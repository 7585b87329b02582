import { maxBy, memoize, range, sumBy, uniq } from "es-toolkit";
import { type Catalog, createCatalog } from "../../game/catalog.ts";
import { MAX_PRICE, STARTING_REPUTATION } from "../../game/rules.ts";
import { type Bid, basketCost } from "../../game/tools.ts";
import { legalPrice } from "../../strategy/menu.ts";
import type { Plan } from "../../strategy/plan.ts";
import { demandOf } from "../../strategy/sales.ts";
import { fixedStrategy } from "./fixed.ts";
import { type Fixture, playGame, type Result } from "./play.ts";
import { type Field, trueMenu } from "./truth.ts";

/** The same menu and basket in every turn. */
export interface FixedPolicy {
  /** How many dishes, the most prestigious first. */
  readonly dishes: number;
  /** A dish costs `price × (prestige / 62) ** tilt`, within the server's limit. */
  readonly price: number;
  readonly tilt: number;
  /** Standard deviations of stock above each ingredient's true mean demand, in the busier part of the game. */
  readonly safety: number;
  readonly bid: number;
}

export const BEST_FIXED = "best fixed";

const MENU_SHARES = [0.005, 0.01, 0.02, 0.04, 0.07, 0.12, 0.2, 0.35, 0.5, 0.7, 0.85, 1];
const PRICES = range(34).map((step) => Math.round(1.5 * MAX_PRICE * 0.9 ** step));
const TILTS = [0, 0.3, 0.6, 1, 1.5];

/** Each era is the services under one demand. */
function spellOut(
  policy: FixedPolicy,
  eras: readonly Field[][],
  catalog: Catalog,
): Pick<Plan, "menu" | "bids"> & { revenue: number } {
  const items = catalog.recipes.slice(0, policy.dishes).map(({ name, prestige }) => ({
    name,
    price: legalPrice(policy.price * (Math.max(1, prestige) / 62) ** policy.tilt),
  }));
  const menus = eras.map((fields) =>
    trueMenu({ menu: items, reputation: STARTING_REPUTATION }, fields, catalog),
  );
  const menu = maxBy(menus, (one) => sumBy(one, (dish) => dish.expectedOrders)) ?? [];
  const bids = demandOf(menu, catalog).needs.map(
    ({ ingredient, orders, portion }): Bid => ({
      ingredient,
      bid: policy.bid,
      quantity: portion * Math.ceil(0.5 + orders + policy.safety * Math.sqrt(orders)),
    }),
  );
  const revenue = sumBy(
    menus,
    (one, era) => (eras[era]?.length ?? 0) * sumBy(one, (dish) => dish.price * dish.expectedOrders),
  );
  return { menu, bids, revenue };
}

/** Steps along one choice for as long as that gains. */
function climb(
  from: FixedPolicy,
  step: (policy: FixedPolicy) => FixedPolicy,
  score: (policy: FixedPolicy) => number,
): FixedPolicy {
  const next = step(from);
  return score(next) > score(from) ? climb(next, step, score) : from;
}

/**
 * Knows the true demand and every rival's menus. It finds the best menu on paper, then plays the game
 * again and again to settle the bid, stock and price. It picks by expected profit: it knows the world, not the dice.
 */
export function bestInHindsight(
  fixture: Fixture,
  fields: readonly Field[],
): { policy: FixedPolicy; result: Result } {
  const catalog = createCatalog(fixture.recipes.toSorted((a, b) => b.prestige - a.prestige));
  const eras = uniq(fields.map(({ demand }) => demand)).map((demand) =>
    fields.filter((field) => field.demand === demand),
  );
  const onPaper = (policy: FixedPolicy): number => {
    const { revenue, bids } = spellOut(policy, eras, catalog);
    return revenue - fields.length * basketCost(bids);
  };
  const play = memoize(
    (policy: FixedPolicy): Result => {
      const choice = spellOut(policy, eras, catalog);
      return playGame(
        fixedStrategy(BEST_FIXED, () => choice),
        fixture,
        "off",
      ).result;
    },
    { getCacheKey: (policy) => JSON.stringify(policy) },
  );
  const inPlay = (policy: FixedPolicy): number => play(policy).expectedProfit;

  let best: FixedPolicy = { dishes: catalog.recipes.length, price: MAX_PRICE, tilt: 0, safety: 3, bid: 1 };
  const choose = (score: typeof inPlay, changes: Partial<FixedPolicy>[]): void => {
    best = maxBy([best, ...changes.map((change) => ({ ...best, ...change }))], score) ?? best;
  };
  const eitherWay = (step: (policy: FixedPolicy, way: number) => FixedPolicy): void => {
    const up = climb(best, (policy) => step(policy, 1), inPlay);
    best = up === best ? climb(best, (policy) => step(policy, -1), inPlay) : up;
  };

  const sizes = uniq(MENU_SHARES.map((share) => Math.ceil(share * catalog.recipes.length)));
  for (let pass = 0; pass < 2; pass++) {
    choose(
      onPaper,
      PRICES.map((price) => ({ price })),
    );
    choose(
      onPaper,
      TILTS.flatMap((tilt) => [0.9, 1].map((factor) => ({ tilt, price: Math.round(best.price * factor) }))),
    );
    choose(
      onPaper,
      sizes.map((dishes) => ({ dishes })),
    );
  }
  if (fixture.world.supply !== null)
    choose(
      inPlay,
      [2, 3, 4, 5, 7].map((bid) => ({ bid })),
    );
  eitherWay((policy, way) => ({ ...policy, safety: Math.max(0, policy.safety + way * 0.75) }));
  eitherWay((policy, way) => ({ ...policy, price: Math.round(policy.price * 1.06 ** way) }));
  return { policy: best, result: play(best) };
}
