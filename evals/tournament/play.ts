import { sumBy } from "es-toolkit";
import { USUAL_PHASE_MS } from "../../game/phases.ts";
import type { Recipe } from "../../game/wire.ts";
import { fitBasket } from "../../strategy/basket.ts";
import type { Plan } from "../../strategy/plan.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { profitOf } from "../arena/rules/audit.ts";
import { callTool } from "../arena/rules/calls.ts";
import { advancePhase, advanceTo, nextDueAt } from "../arena/rules/clock.ts";
import { createGame } from "../arena/rules/create.ts";
import { serveAtOnce } from "../arena/rules/kitchen.ts";
import { auditsOf, standings } from "../arena/rules/results.ts";
import type { Game } from "../arena/rules/state.ts";
import { houseOf } from "../arena/rules/table.ts";
import type { World } from "../arena/world.ts";
import { createTrader, type MarketMode, type Trader } from "./trader.ts";
import { expectedRevenue, type Field, fieldOf } from "./truth.ts";
import { SEAT, situationOf, watchService } from "./view.ts";

/** One game, the same for every entrant: its world, its rivals and its customers' dice. */
export interface Fixture {
  readonly seed: number;
  readonly world: World;
  readonly recipes: readonly Recipe[];
  readonly turns: number;
}

export interface Result {
  readonly profit: number;
  /** With each turn's revenue replaced by its true mean. */
  readonly expectedProfit: number;
  readonly place: number;
  readonly orders: number;
  readonly served: number;
}

/** How often the market is read, and the strategy is asked whether to close. */
const LOOK_EVERY_MS = 4000;

/** Returns the revenue that emergency purchases saved. */
function serve(game: Game, plan: Plan, trader: Trader, shouldClose: () => boolean): number {
  const us = houseOf(game, SEAT);
  const began = game.state.now;
  let rescued = 0;
  let lookedAt = began;
  while (game.state.phase === "serving") {
    const arrivals = advanceTo(game, nextDueAt(game) ?? Infinity).filter(
      ({ event }) => event.type === "client_spawned",
    );
    if (arrivals.length === 0) continue;
    const { orders, now } = game.state;
    const remaining = Math.max(0, 1 - (2 * (now - began)) / USUAL_PHASE_MS.serving);
    for (const order of orders.filter((one) => one.status === "waiting")) {
      const recipe = game.catalog.byName.get(order.dish) as Recipe;
      rescued += trader.rescue(plan, recipe, remaining);
      serveAtOnce(game, us, order, recipe, 0);
    }
    if (now - lookedAt < LOOK_EVERY_MS) continue;
    lookedAt = now;
    if (shouldClose()) callTool(game, SEAT, "update_restaurant_is_open", { is_open: false });
  }
  return rescued;
}

/** Plays a strategy through the arena's rules, with a kitchen that reads and serves every order perfectly. */
export function playGame(
  strategy: Strategy,
  fixture: Fixture,
  market: MarketMode,
): { result: Result; fields: Field[] } {
  const game = createGame({ ...fixture, seats: [SEAT] });
  const { catalog, state } = game;
  const us = houseOf(game, SEAT);
  const trader = createTrader(game, market);
  const fields: Field[] = [];
  let belief = strategy.prior(catalog);
  let luck = 0;

  while (!state.isOver) {
    advancePhase(game);
    const plan = strategy.plan(belief, situationOf(game, "plan"));

    advancePhase(game);
    const bids = fitBasket(plan.bids, us.balance);
    if (bids.length > 0) callTool(game, SEAT, "closed_bid", { bids });

    advancePhase(game);
    const auction = bids.length > 0 ? { bids, won: { ...us.stock } } : null;
    const lastLook = state.now + USUAL_PHASE_MS.waiting - LOOK_EVERY_MS;
    while (state.now < lastLook) trader.shop(plan, advanceTo(game, state.now + LOOK_EVERY_MS));
    const final = strategy.replan(belief, situationOf(game, "replan"), plan, { ...us.stock });
    const items = final.menu.map(({ name, price }) => ({ name, price }));
    if (items.length > 0) callTool(game, SEAT, "save_menu", { items });
    callTool(game, SEAT, "update_restaurant_is_open", { is_open: items.length > 0 });

    advancePhase(game);
    const field = fieldOf(game);
    const expected = expectedRevenue(game, field);
    const record = watchService(game, auction);
    const rescued = serve(game, final, trader, () =>
      strategy.shouldClose(belief, {
        catalog,
        plan: final,
        stock: { ...us.stock },
        reputation: Math.round(us.reputation),
        orders: us.audit.orders,
      }),
    );
    fields.push(field);
    luck += us.audit.revenue - expected - rescued;
    if (!state.isOver) belief = strategy.learn(belief, record(), catalog);
  }

  const audits = auditsOf(game, SEAT);
  const profit = sumBy(audits, profitOf);
  const result = {
    profit,
    expectedProfit: Math.round(profit - luck),
    place: standings(game).findIndex(({ id }) => id === SEAT) + 1,
    orders: sumBy(audits, ({ orders }) => orders),
    served: sumBy(audits, ({ served }) => served),
  };
  return { result, fields };
}
