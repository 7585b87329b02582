import { clamp } from "es-toolkit";
import { isSafe } from "../../../game/catalog.ts";
import { STARTING_REPUTATION } from "../../../game/rules.ts";
import { canCook, shortfall, totalUnits } from "../../../game/stock.ts";
import type { ToolArgs } from "../../../game/tools.ts";
import type { Recipe } from "../../../game/wire.ts";
import { styleOf } from "../rivals/styles.ts";
import type { LostOrder } from "./audit.ts";
import type { Game, Order, Team } from "./state.ts";
import { addUnits, nextId, schedule, teamOf } from "./table.ts";

/** Why a call was refused, or nothing when it went through. */
export type Refusal = string | undefined;

const REPUTATION = { served: 0.25, lost: -0.4, wrongDish: -0.4, unsafe: -1 };

function record(team: Team, outcome: keyof typeof REPUTATION): void {
  team.audit[outcome] += 1;
  team.reputation = clamp(team.reputation + REPUTATION[outcome], 0, STARTING_REPUTATION);
}

function useIngredients(team: Team, recipe: Recipe): void {
  addUnits(team.stock, recipe.ingredients, -1);
  team.audit.platesCooked += 1;
  team.audit.unitsCooked += totalUnits(recipe.ingredients);
}

/** Any plate ends the meal, but only the right one, if safe, is paid. */
function settleMeal(team: Team, order: Order, recipe: Recipe): void {
  order.status = "served";
  order.servedDish = recipe.name;
  if (!isSafe(recipe, [order.customer.intolerance])) record(team, "unsafe");
  else if (recipe.name !== order.dish) record(team, "wrongDish");
  else {
    const price = team.menu.find(({ name }) => name === recipe.name)?.price ?? 0;
    team.balance += price;
    team.audit.revenue += price;
    record(team, "served");
  }
}

export function loseCustomer(game: Game, order: Order | undefined): void {
  if (order?.status !== "waiting") return;
  const team = teamOf(game, order.restaurantId);
  if (team.rival === null && !game.state.setup.autoServe)
    team.audit.lostOrders.push(explainLoss(game, team, order));
  order.status = "cancelled";
  record(team, "lost");
}

function explainLoss(
  { catalog }: Game,
  { stock, kitchen, audit }: Team,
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
export function serveAtOnce(game: Game, team: Team, order: Order, recipe: Recipe, luck: number): void {
  const skill = team.rival === null || team.reacts ? 1 : styleOf(team.rival).skill;
  if (luck < skill && canCook(recipe, team.stock) && isSafe(recipe, [order.customer.intolerance])) {
    useIngredients(team, recipe);
    settleMeal(team, order, recipe);
  } else loseCustomer(game, order);
}

export function prepareDish(game: Game, team: Team, { dish_name }: ToolArgs<"prepare_dish">): Refusal {
  const recipe = game.catalog.byName.get(dish_name);
  if (!recipe) return "Recipe not found";
  const missing = Object.keys(shortfall(recipe.ingredients, team.stock));
  if (missing.length > 0) return `Missing ingredients: ${missing.join(", ")}`;
  useIngredients(team, recipe);
  const { state } = game;
  const readyAt = state.now + Math.round(recipe.preparationTimeMs);
  team.kitchen.push({ id: nextId(state), dish: dish_name, startedAt: state.now, readyAt });
  schedule(game, recipe.preparationTimeMs, { kind: "plate", restaurantId: team.id, dish: dish_name });
  return undefined;
}

export function serveDish(game: Game, team: Team, { dish_name, client_id }: ToolArgs<"serve_dish">): Refusal {
  const { orders, now, setup } = game.state;
  const waiting = orders.filter(
    ({ restaurantId, customer, status }) =>
      restaurantId === team.id && status === "waiting" && String(customer.id) === client_id,
  );
  const order = {
    older: waiting[0],
    newer: waiting.at(-1),
    matching: waiting.find(({ dish }) => dish === dish_name) ?? waiting[0],
  }[setup.switches.plateFills];
  if (!order) return "Invalid restaurant or client ID";
  const recipe = game.catalog.byName.get(dish_name);
  const plate = team.kitchen.findIndex(({ dish, readyAt }) => dish === dish_name && readyAt <= now);
  if (!recipe || plate < 0) return "Dish not found in kitchen or not ready";

  team.kitchen.splice(plate, 1);
  settleMeal(team, order, recipe);
  // Unlike any other refusal, this one comes after its effect.
  if (dish_name !== order.dish)
    return `${order.customer.name} does not have ordered dish ${dish_name}. Earned 0`;
  const complains =
    setup.switches.intoleranceReply === "error" && !isSafe(recipe, [order.customer.intolerance]);
  return complains ? "The customer is intolerant to this dish" : undefined;
}
