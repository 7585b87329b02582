import { randomPoisson } from "d3-random";
import { range, sum, sumBy } from "es-toolkit";
import type { Catalog } from "../../../game/catalog.ts";
import { type Random, seededRandom } from "../../../game/random.ts";
import { STARTING_REPUTATION } from "../../../game/rules.ts";
import { canCook } from "../../../game/stock.ts";
import type { Recipe } from "../../../game/wire.ts";
import { fitBasket } from "../../../strategy/basket.ts";
import { createStrategyEngine, type View } from "../../../strategy/engine.ts";
import { historyOf } from "../../../strategy/learner.ts";
import { NO_NUDGE } from "../../../strategy/plan.ts";
import type { Strategy, TurnRecord } from "../../../strategy/strategy.ts";
import { indexAt } from "../../arena/draw.ts";
import { addUnits } from "../../arena/rules/table.ts";
import type { PastTurn } from "../../past/past-game.ts";
import type { TurnResult } from "../../tournament/result.ts";
import { refill, showsScarcity } from "./auction.ts";
import { drawTurnWorlds, type TurnWorld } from "./worlds.ts";

export const WORLDS = 200;
/** A strategy is asked whether to close after every so many orders. */
const ORDERS_BETWEEN_LOOKS = 10;

export interface TurnInput {
  readonly catalog: Catalog;
  readonly turn: PastTurn;
  /** The turns around it, itself included. */
  readonly records: readonly TurnRecord[];
  /** Of the recorded strategy's dice, and of the worlds. */
  readonly seeds: { readonly strategy: number; readonly worlds: number };
}

/** One service in one world, as it might have gone. */
export interface Service extends TurnResult {
  /** What the menu would be asked for on average in that world, less the bill. */
  readonly promise: number;
}

/** For each world, how A and B did. */
export type TurnEstimate = readonly (readonly [Service, Service])[];

interface Customer {
  readonly team: number;
  readonly dish: number;
}

/** Plans the turn from the recorded past, and returns how its service goes in any world. */
function prepare(
  strategy: Strategy,
  input: TurnInput,
): (world: TurnWorld, crowd: readonly Customer[]) => Service {
  const { catalog, records, seeds } = input;
  const { record, balance, rivals } = input.turn;
  const reputation =
    record.restaurants.find(({ id }) => id === record.ourId)?.reputation ?? STARTING_REPUTATION;
  const engine = createStrategyEngine(strategy, seeds.strategy);
  const situation = { turn: record.turn, catalog, balance, reputation, rivals, nudge: NO_NUDGE };
  const opening: View = { situation, stock: {}, orders: 0, history: historyOf(records) };
  const planned = engine.plan(opening);
  const { stock: won, bill } = refill(fitBasket(planned.bids, balance), record, records.some(showsScarcity));
  const stocked = { ...opening, situation: { ...situation, balance: balance - bill }, stock: won };
  const plan = engine.replan(stocked, planned);

  return (world, crowd) => {
    const chances = plan.menu.length > 0 ? world.chances(plan.menu) : [];
    const share = sum(chances);
    const promise = world.crowd * sumBy(plan.menu, ({ price }, dish) => price * (chances[dish] ?? 0)) - bill;
    const service = { orders: 0, asked: 0, revenue: 0, auctionSpend: bill, trading: 0, promise };
    const stock = { ...won };
    for (const customer of crowd) {
      const dish = customer.team < share ? plan.menu[indexAt(chances, customer.dish * share)] : undefined;
      if (!dish) continue;
      const recipe = catalog.byName.get(dish.name) as Recipe;
      service.orders += 1;
      service.asked += dish.price;
      if (canCook(recipe, stock)) {
        addUnits(stock, recipe.ingredients, -1);
        service.revenue += dish.price;
      }
      const { orders } = service;
      if (orders % ORDERS_BETWEEN_LOOKS === 0 && engine.shouldClose({ ...stocked, stock, orders }, plan))
        break;
    }
    return service;
  };
}

function drawCrowd({ crowd }: TurnWorld, random: Random): Customer[] {
  return range(randomPoisson.source(random)(crowd)()).map(() => ({ team: random(), dish: random() }));
}

/** Plays a recorded turn with each strategy, in many worlds that the data supports, with the same customers for both. */
export function replayTurn([a, b]: readonly [Strategy, Strategy], input: TurnInput): TurnEstimate {
  const { record } = input.turn;
  const random = seededRandom(input.seeds.worlds, record.turn, "recorded worlds");
  const [serveA, serveB] = [prepare(a, input), prepare(b, input)];
  return drawTurnWorlds(record, input, WORLDS, random).map((world) => {
    const crowd = drawCrowd(world, random);
    return [serveA(world, crowd), serveB(world, crowd)];
  });
}
