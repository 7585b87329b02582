import { basketCost, basketUnits, type ToolCall } from "../../../game/tools.ts";
import type { Meal, Recipe, Restaurant } from "../../../game/wire.ts";
import type { Answer } from "../dependencies.ts";
import type { Opening } from "./past.ts";

/** The least of a server that lets a saved turn be played: every bid is filled, and the market is empty. */
export interface StandIn {
  readonly answer: Answer;
  /** The saved orders were made from the recording team's menu, so in service that one is shown. */
  showMenu(menu: Restaurant["menu"]): void;
  seat(meal: Meal): void;
}

export function createStandIn(recipes: readonly Recipe[], opening: Opening): StandIn {
  const meals: Meal[] = [];
  let { us } = opening;

  function accept({ name, args }: ToolCall): void {
    if (name === "closed_bid")
      us = { ...us, inventory: basketUnits(args.bids), balance: opening.us.balance - basketCost(args.bids) };
    if (name === "save_menu") us = { ...us, menu: args.items };
    if (name === "update_restaurant_is_open") us = { ...us, isOpen: args.is_open };
  }

  const reads: Record<string, () => unknown> = {
    recipes: () => recipes,
    restaurants: () => [us, ...opening.rivals],
    restaurant: () => us,
    menu: () => us.menu,
    meals: () => [...meals],
    bidHistory: () => [],
    marketEntries: () => [],
  };
  return {
    answer(request) {
      const read = reads[request.name];
      if (read) return read();
      accept(request as ToolCall);
      return { status: "done" };
    },
    showMenu(menu) {
      us = { ...us, menu };
    },
    seat: (meal) => void meals.push({ ...meal, status: "waiting", servedDishId: null, startTime: null }),
  };
}
