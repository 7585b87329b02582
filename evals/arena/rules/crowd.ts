import { randomPoisson } from "d3-random";
import { sum } from "es-toolkit";
import { isSafe } from "../../../game/catalog.ts";
import { canCook } from "../../../game/stock.ts";
import type { Recipe } from "../../../game/wire.ts";
import { indexAt, pick } from "../draw.ts";
import { crowdNow, demandNow } from "./demand.ts";
import { serveAtOnce } from "./kitchen.ts";
import type { Customer, Dice, Game, Order, Team } from "./state.ts";
import { addUnits, nextId, randomFor, schedule, teamOf, tell } from "./table.ts";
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
      team: random(),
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

function chooseListing(game: Game, dice: Dice): { team: Team; recipe: Recipe } | undefined {
  const { teams } = game.state;
  const totals = teams.map(({ isOpen, pull }) =>
    isOpen && pull.length > 0 ? pick(pull, dice.kind).total : 0,
  );
  const team = teams[indexAt(totals, dice.team * (sum(totals) + demandNow(game).home))];
  if (!team) return undefined;
  const pull = pick(team.pull, dice.kind);
  const recipe = game.catalog.byName.get(
    team.menu[indexAt(pull.listings, dice.dish * pull.total)]?.name ?? "",
  );
  return recipe && { team, recipe };
}

/** The dish is drawn first and then someone to want it, so that intolerances leave demand as it is. */
function chooseCustomer({ state }: Game, recipe: Recipe, draw: number, safe: boolean): Customer | undefined {
  const suits = ({ intolerance }: Customer): boolean => isSafe(recipe, [intolerance]) === safe;
  const drawn = pick(state.customers, draw);
  if (suits(drawn)) return drawn;
  return state.customers.find((other) => other.id > drawn.id && suits(other)) ?? state.customers.find(suits);
}

function takeOrder(game: Game, team: Team, recipe: Recipe, customer: Customer, request: string): Order {
  const { state } = game;
  const order: Order = {
    id: nextId(state),
    turn: state.turn,
    restaurantId: team.id,
    customer: { ...customer },
    request,
    dish: recipe.name,
    at: state.now,
    status: "waiting",
    servedDish: null,
  };
  state.orders.push(order);
  team.audit.orders += 1;
  if (team.rival !== null) return order;

  if (isSafe(recipe, [customer.intolerance]) && canCook(recipe, team.unclaimed)) {
    addUnits(team.unclaimed, recipe.ingredients, -1);
    team.audit.ordersInStock += 1;
  }
  tell(game, team.id, "client_spawned", { clientName: customer.name, orderText: request });
  if (state.setup.autoServe) serveAtOnce(game, team, order, recipe, 0);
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
  const { team, recipe } = choice;
  const { freeWording, unsafeOrders } = game.state.setup.switches;
  const safe = dice.unsafe >= unsafeOrders;
  const customer = chooseCustomer(game, recipe, dice.person, safe) ?? walkIn(game);
  const told = !safe || dice.tells < TELLS_INTOLERANCE ? customer.intolerance || null : null;
  const order = takeOrder(
    game,
    team,
    recipe,
    customer,
    wordOrder(recipe, told, dice, dice.free < freeWording),
  );
  if (team.rival !== null) serveAtOnce(game, team, order, recipe, dice.luck);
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
  return takeOrder(game, teamOf(game, seat), recipe, { ...walkIn(game), ...customer }, text);
}
