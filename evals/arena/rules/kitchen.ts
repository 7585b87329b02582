import { clamp } from "es-toolkit";
import { isSafe } from "../../../game/catalog.ts";
import { STARTING_REPUTATION } from "../../../game/rules.ts";
import { canCook, shortfall, totalUnits } from "../../../game/stock.ts";
import type { ToolArgs } from "../../../game/tools.ts";
import type { Recipe } from "../../../game/wire.ts";
import { styleOf } from "../rivals/styles.ts";
import type { LostOrder } from "./audit.ts";
import type { Game, House, Order } from "./state.ts";
import { addUnits, houseOf, nextId, schedule } from "./table.ts";

/** Why a call was refused, or nothing when it went through. */
export type Refusal = string | undefined;

const REPUTATION = { served: 0.25, lost: -0.4, wrongDish: -0.4, unsafe: -1 };

function record(house: House, outcome: keyof typeof REPUTATION): void {
  house.audit[outcome] += 1;
  house.reputation = clamp(house.reputation + REPUTATION[outcome], 0, STARTING_REPUTATION);
}

function useIngredients(house: House, recipe: Recipe): void {
  addUnits(house.stock, recipe.ingredients, -1);
  house.audit.platesCooked += 1;
  house.audit.unitsCooked += totalUnits(recipe.ingredients);
}

/** Any plate ends the meal, but only the right one, if safe, is paid. */
function settleMeal(house: House, order: Order, recipe: Recipe): void {
  order.status = "served";
  order.servedDish = recipe.name;
  if (!isSafe(recipe, [order.customer.intolerance])) record(house, "unsafe");
  else if (recipe.name !== order.dish) record(house, "wrongDish");
  else {
    const price = house.menu.find(({ name }) => name === recipe.name)?.price ?? 0;
    house.balance += price;
    house.audit.revenue += price;
    record(house, "served");
  }
}

export function loseCustomer(game: Game, order: Order | undefined): void {
  if (order?.status !== "waiting") return;
  const house = houseOf(game, order.restaurantId);
  if (house.rival === null && !game.state.setup.autoServe)
    house.audit.lostOrders.push(explainLoss(game, house, order));
  order.status = "cancelled";
  record(house, "lost");
}

function explainLoss(
  { catalog }: Game,
  { stock, kitchen, audit }: House,
  { id: orderId, dish, customer }: Order,
): LostOrder {
  const recipe = catalog.byName.get(dish);
  const missing = Object.keys(shortfall(recipe?.ingredients ?? {}, stock));
  if (recipe && !isSafe(recipe, [customer.intolerance])) return { orderId, dish, cause: "unsafe", missing };
  // One plate would have fed only one of those who left.
  const spokenFor = audit.lostOrders.filter(
    (lost) => lost.dish === dish && lost.cause === "unserved" && lost.missing.length > 0,
  );
  const hasFood =
    missing.length === 0 || kitchen.filter((plate) => plate.dish === dish).length > spokenFor.length;
  return { orderId, dish, cause: hasFood ? "unserved" : "no_stock", missing };
}

/** How rivals, and seats under `autoServe`, are served. A rival fumbles when `luck` is above its skill. */
export function serveAtOnce(game: Game, house: House, order: Order, recipe: Recipe, luck: number): void {
  const skill = house.rival === null || house.reacts ? 1 : styleOf(house.rival).skill;
  if (luck < skill && canCook(recipe, house.stock) && isSafe(recipe, [order.customer.intolerance])) {
    useIngredients(house, recipe);
    settleMeal(house, order, recipe);
  } else loseCustomer(game, order);
}

export function prepareDish(game: Game, house: House, { dish_name }: ToolArgs<"prepare_dish">): Refusal {
  const recipe = game.catalog.byName.get(dish_name);
  if (!recipe) return "Recipe not found";
  const missing = Object.keys(shortfall(recipe.ingredients, house.stock));
  if (missing.length > 0) return `Missing ingredients: ${missing.join(", ")}`;
  useIngredients(house, recipe);
  const { state } = game;
  const readyAt = state.now + Math.round(recipe.preparationTimeMs);
  house.kitchen.push({ id: nextId(state), dish: dish_name, startedAt: state.now, readyAt });
  schedule(game, recipe.preparationTimeMs, { kind: "plate", restaurantId: house.id, dish: dish_name });
  return undefined;
}

export function serveDish(
  game: Game,
  house: House,
  { dish_name, client_id }: ToolArgs<"serve_dish">,
): Refusal {
  const { orders, now, setup } = game.state;
  const waiting = orders.filter(
    ({ restaurantId, customer, status }) =>
      restaurantId === house.id && status === "waiting" && String(customer.id) === client_id,
  );
  const order = {
    older: waiting[0],
    newer: waiting.at(-1),
    matching: waiting.find(({ dish }) => dish === dish_name) ?? waiting[0],
  }[setup.switches.plateFills];
  if (!order) return "Invalid restaurant or client ID";
  const recipe = game.catalog.byName.get(dish_name);
  const plate = house.kitchen.findIndex(({ dish, readyAt }) => dish === dish_name && readyAt <= now);
  if (!recipe || plate < 0) return "Dish not found in kitchen or not ready";

  house.kitchen.splice(plate, 1);
  settleMeal(house, order, recipe);
  // Unlike any other refusal, this one comes after its effect.
  if (dish_name !== order.dish)
    return `${order.customer.name} does not have ordered dish ${dish_name}. Earned 0`;
  const complains =
    setup.switches.intoleranceReply === "error" && !isSafe(recipe, [order.customer.intolerance]);
  return complains ? "The customer is intolerant to this dish" : undefined;
}
