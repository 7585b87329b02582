import { basketCost, basketUnits, type ToolCall } from "../../../game/tools.ts";
import type { Meal, Recipe, Restaurant } from "../../../game/wire.ts";
import type { Tables } from "../../../memory/tables/tables.ts";
import type { Message } from "../../../nodes/messages.ts";
import type { Answer } from "../dependencies.ts";
import type { Opening } from "./past.ts";

interface Saved {
  readonly recipes: readonly Recipe[];
  readonly opening: Opening;
  /** The saved orders were made from the recording team's menu, so in service that one is shown. */
  readonly menu: Restaurant["menu"];
  readonly meals: readonly Meal[];
}

/** The events that have come, and the calls that we have made. */
type SoFar = () => { heard: readonly Message[]; calls: Tables["tool_calls"] };

/**
 * The least of a server that lets a saved turn be played: every bid is filled, and the market is empty. It keeps
 * no state of its own, so that Studio can fork a turn at any point.
 */
export function createStandIn({ recipes, opening, menu, meals }: Saved, soFar: SoFar): Answer {
  function us(): Restaurant {
    const { heard, calls } = soFar();
    const latest = <Name extends ToolCall["name"]>(tool: Name) =>
      calls.find({ tool }, { orderBy: "timestamp" }).at(-1)?.args as
        | Extract<ToolCall, { name: Name }>["args"]
        | undefined;
    const bids = latest("closed_bid")?.bids ?? [];
    const isServing = heard.some(
      ({ type, data }) => type === "game_phase_changed" && data.phase === "serving",
    );
    return {
      ...opening.us,
      inventory: basketUnits(bids),
      balance: opening.us.balance - basketCost(bids),
      menu: isServing ? menu : (latest("save_menu")?.items ?? opening.us.menu),
      isOpen: latest("update_restaurant_is_open")?.is_open ?? false,
    };
  }

  const reads: Record<string, () => unknown> = {
    recipes: () => recipes,
    restaurants: () => [us(), ...opening.rivals],
    restaurant: us,
    menu: () => us().menu,
    meals: () =>
      meals
        .slice(0, soFar().heard.filter(({ type }) => type === "client_spawned").length)
        .map((meal) => ({ ...meal, status: "waiting", servedDishId: null, startTime: null })),
    bidHistory: () => [],
    marketEntries: () => [],
    tools: () => [],
  };
  return ({ name }) => reads[name]?.() ?? { status: "done" };
}
