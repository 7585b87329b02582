import { sumBy } from "es-toolkit";
import { USUAL_PHASE_MS } from "../../game/phases.ts";
import type { Recipe } from "../../game/wire.ts";
import { createStrategyEngine } from "../../strategy/engine.ts";
import type { Plan } from "../../strategy/plan.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { type Contender, LOOK_EVERY_MS } from "../arena/rivals/contender.ts";
import { advancePhase, advanceTo, playNext } from "../arena/rules/clock.ts";
import { createGame } from "../arena/rules/create.ts";
import { serveAtOnce } from "../arena/rules/kitchen.ts";
import { auditsOf, standings } from "../arena/rules/results.ts";
import type { Game, Team } from "../arena/rules/state.ts";
import { teamOf } from "../arena/rules/table.ts";
import type { World } from "../arena/world.ts";
import { expectedProfitOf, type Result, type TurnResult } from "./result.ts";
import { createTrader, type MarketMode, type Trader } from "./trader.ts";
import { type Field, openTally } from "./truth.ts";

/** One game, the same for every entrant: its world, its rivals and its customers' dice. */
export interface Fixture {
  readonly seed: number;
  readonly world: World;
  readonly recipes: readonly Recipe[];
  readonly turns: number;
  readonly reacting?: readonly Strategy[];
}

export interface Play {
  readonly result: Result;
  readonly turns: TurnResult[];
  readonly fields: Field[];
}

interface Seat extends Omit<Play, "result"> {
  readonly team: Team;
  readonly contender: Contender;
  readonly trader: Trader;
}

const planOf = ({ contender }: Seat): Plan => contender.turn?.plan as Plan;

function shop(game: Game, seats: readonly Seat[]): void {
  const lastLook = game.state.now + USUAL_PHASE_MS.waiting - LOOK_EVERY_MS;
  while (game.state.now < lastLook) {
    const news = advanceTo(game, game.state.now + LOOK_EVERY_MS);
    for (const seat of seats)
      seat.trader.shop(
        planOf(seat),
        news.filter((delivery) => delivery.seat === seat.team.id),
      );
  }
}

function serve(game: Game, seats: readonly Seat[]): void {
  const { state, catalog } = game;
  const began = state.now;
  const services = seats.map((seat) => ({ seat, ...openTally(game, seat.team) }));
  while (state.phase === "serving") {
    if (state.queue[0]?.what.kind === "arrival") for (const { expectCustomer } of services) expectCustomer();
    playNext(game);
    const order = state.orders.at(-1);
    const service =
      order?.status === "waiting" && services.find(({ seat }) => seat.team.id === order.restaurantId);
    if (!service) continue;
    const { seat, takings } = service;
    const recipe = catalog.byName.get(order.dish) as Recipe;
    const remaining = Math.max(0, 1 - (2 * (state.now - began)) / USUAL_PHASE_MS.serving);
    takings.revenue += seat.trader.rescue(planOf(seat), recipe, remaining);
    serveAtOnce(game, seat.team, order, recipe, 0);
  }
  for (const { seat, field, takings } of services) {
    const { auctionSpend, marketIn, marketOut, fees } = seat.team.audit;
    seat.fields.push(field);
    seat.turns.push({ ...takings, auctionSpend, trading: marketIn - marketOut - fees });
  }
}

function resultOf(game: Game, { team, turns }: Seat, entrants: readonly Strategy[]): Result {
  const audits = auditsOf(game, team.id);
  const count = (from: number): Result["afterFirstTurn"] => ({
    orders: sumBy(audits.slice(from), ({ orders }) => orders),
    served: sumBy(audits.slice(from), ({ served }) => served),
  });
  const table = standings(game);
  const { profit = 0, place = 0 } = table.find(({ id }) => id === team.id) ?? {};
  const opponents = table
    .filter(({ id }) => id !== team.id && game.contenders.some((contender) => contender.id === id))
    .map(({ id, isSeat, name, profit }) => [isSeat ? entrants[id - 1]?.name : name, profit]);
  return {
    profit,
    expectedProfit: Math.round(sumBy(turns, expectedProfitOf)),
    place,
    ...count(0),
    afterFirstTurn: count(1),
    opponents: Object.fromEntries(opponents),
  };
}

/** Plays strategies in one game on the arena's rules, each with a kitchen that reads and serves every order perfectly. */
export function playTogether(entrants: readonly Strategy[], fixture: Fixture, market: MarketMode): Play[] {
  const game = createGame({ ...fixture, seats: entrants.map((_, index) => index + 1) });
  const seats = entrants.map((strategy, index): Seat => {
    const id = index + 1;
    const contender = { id, engine: createStrategyEngine(strategy, `${fixture.seed}/${id}`), records: [] };
    game.contenders.push(contender);
    return {
      team: teamOf(game, id),
      contender,
      trader: createTrader(game, id, market),
      turns: [],
      fields: [],
    };
  });
  while (!game.state.isOver) {
    if (game.state.phase === "waiting") shop(game, seats);
    if (game.state.phase === "serving") serve(game, seats);
    else advancePhase(game);
  }
  return seats.map((seat) => ({
    result: resultOf(game, seat, entrants),
    turns: seat.turns,
    fields: seat.fields,
  }));
}

export function playGame(strategy: Strategy, fixture: Fixture, market: MarketMode): Play {
  return playTogether([strategy], fixture, market)[0] as Play;
}
