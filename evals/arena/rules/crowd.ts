import { randomPoisson } from "d3-random";
import { sum } from "es-toolkit";
import { isSafe } from "../../../game/catalog.ts";
import { canCook } from "../../../game/stock.ts";
import type { Recipe } from "../../../game/wire.ts";
import { indexAt, pick } from "../draw.ts";
import { crowdNow, demandNow } from "./demand.ts";
import { serveAtOnce } from "./kitchen.ts";
import type { Customer, Dice, Game, House, Order } from "./state.ts";
import { addUnits, houseOf, nextId, randomFor, schedule, tell } from "./table.ts";
import { wordOrder } from "./wording.ts";

const TELLS_INTOLERANCE = 25 / 136;

/** The crowd comes in the first half of service, whatever anyone has on the menu. */
export function inviteCrowd(game: Game, serviceMs: number): void {
  const random = randomFor(game, "crowd");
  const size = randomPoisson.source(random)(crowdNow(game))();
  const times = Array.from({ length: size }, () => 1 + (random() * serviceMs) / 2).sort((a, b) => a - b);
  for (const time of times) {
    const dice = {
      kind: random(),
      house: random(),
      dish: random(),
      person: random(),
      form: random(),
      tells: random(),
      free: random(),
      unsafe: random(),
      luck: random(),
    };
    schedule(game, time, { kind: "arrival", dice });
  }
}

function chooseListing(game: Game, dice: Dice): { house: House; recipe: Recipe } | undefined {
  const { houses } = game.state;
  const totals = houses.map(({ isOpen, pull }) =>
    isOpen && pull.length > 0 ? pick(pull, dice.kind).total : 0,
  );
  const house = houses[indexAt(totals, dice.house * (sum(totals) + demandNow(game).home))];
  if (!house) return undefined;
  const pull = pick(house.pull, dice.kind);
  const recipe = game.catalog.byName.get(
    house.menu[indexAt(pull.listings, dice.dish * pull.total)]?.name ?? "",
  );
  return recipe && { house, recipe };
}

/** The dish is drawn first and then someone to want it, so that intolerances leave demand as it is. */
function chooseCustomer({ state }: Game, recipe: Recipe, draw: number, safe: boolean): Customer | undefined {
  const suits = ({ intolerance }: Customer): boolean => isSafe(recipe, [intolerance]) === safe;
  const drawn = pick(state.customers, draw);
  if (suits(drawn)) return drawn;
  return state.customers.find((other) => other.id > drawn.id && suits(other)) ?? state.customers.find(suits);
}

function takeOrder(game: Game, house: House, recipe: Recipe, customer: Customer, request: string): Order {
  const { state } = game;
  const order: Order = {
    id: nextId(state),
    turn: state.turn,
    restaurantId: house.id,
    customer: { ...customer },
    request,
    dish: recipe.name,
    at: state.now,
    status: "waiting",
    servedDish: null,
  };
  state.orders.push(order);
  house.audit.orders += 1;
  if (house.rival !== null) return order;

  if (isSafe(recipe, [customer.intolerance]) && canCook(recipe, house.unclaimed)) {
    addUnits(house.unclaimed, recipe.ingredients, -1);
    house.audit.ordersInStock += 1;
  }
  tell(game, house.id, "client_spawned", { clientName: customer.name, orderText: request });
  if (state.setup.autoServe) serveAtOnce(game, house, order, recipe, 0);
  else schedule(game, state.setup.switches.patienceMs, { kind: "impatience", orderId: order.id });
  return order;
}

/** Someone who can eat anything, for an order placed by hand or a catalog that suits nobody. */
function walkIn({ state }: Game): Customer {
  return { id: state.customers.length + nextId(state), name: "Walk-in Guest", intolerance: "" };
}

export function welcomeCustomer(game: Game, dice: Dice): void {
  const choice = chooseListing(game, dice);
  if (!choice) return;
  const { house, recipe } = choice;
  const { freeWording, unsafeOrders } = game.state.setup.switches;
  const safe = dice.unsafe >= unsafeOrders;
  const customer = chooseCustomer(game, recipe, dice.person, safe) ?? walkIn(game);
  const told = !safe || dice.tells < TELLS_INTOLERANCE ? customer.intolerance || null : null;
  const order = takeOrder(
    game,
    house,
    recipe,
    customer,
    wordOrder(recipe, told, dice, dice.free < freeWording),
  );
  if (house.rival !== null) serveAtOnce(game, house, order, recipe, dice.luck);
}

export interface HandOrder {
  /** The dish that pays. */
  readonly dish: string;
  /** What the customer says: the dish's name by default. */
  readonly text?: string;
  readonly customer?: Partial<Customer>;
}

/** Seats an order by hand, during service. */
export function seatOrder(game: Game, seat: number, { dish, text = dish, customer }: HandOrder): Order {
  const recipe = game.catalog.byName.get(dish);
  if (!recipe) throw new RangeError(`There is no recipe called "${dish}"`);
  if (game.state.phase !== "serving") throw new RangeError("Customers come only in the serving phase");
  return takeOrder(game, houseOf(game, seat), recipe, { ...walkIn(game), ...customer }, text);
}
