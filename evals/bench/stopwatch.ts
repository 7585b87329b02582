import type { Game } from "../arena/rules/state.ts";
import type { ArenaOptions } from "../arena/server/arena.ts";

export interface Lap {
  readonly turn: number;
  readonly ms: number;
}

export interface Stopwatch extends Required<Pick<ArenaOptions, "onEvent" | "onCall">> {
  readonly laps: Record<"prepare_dish" | "serve_dish" | "closed_bid", Lap[]>;
}

/** Times each call from the event that asked for it, both as the arena sees them. */
export function createStopwatch(game: () => Game): Stopwatch {
  const laps: Stopwatch["laps"] = { prepare_dish: [], serve_dish: [], closed_bid: [] };
  const started = new Map<string, number[]>();
  const start = (tool: keyof Stopwatch["laps"], dish = ""): void =>
    void started.set(tool + dish, [...(started.get(tool + dish) ?? []), performance.now()]);

  return {
    laps,
    onEvent({ seat, event: { type, data } }) {
      const { dish, orderText, phase } = data as Partial<Record<"dish" | "orderText" | "phase", string>>;
      if (type === "game_started") started.clear();
      if (phase === "closed_bid") start("closed_bid");
      if (type === "preparation_complete") start("serve_dish", dish);
      if (type === "client_spawned") {
        const order = game().state.orders.findLast(
          ({ restaurantId, request }) => restaurantId === seat && request === orderText,
        );
        start("prepare_dish", order?.dish);
      }
    },
    onCall({ name, args }) {
      const since = started.get(name + ((args as { dish_name?: string }).dish_name ?? ""))?.shift();
      if (since)
        laps[name as keyof typeof laps].push({ turn: game().state.turn, ms: performance.now() - since });
    },
  };
}
