import { z } from "zod";
import { pick } from "../draw.ts";
import type { Change, ChangeKind } from "./change.ts";
import { wordRefusal } from "./refusals.ts";

const Count = z.coerce.number().int().min(1);
const WINDOW_MS = 2000;
/** When each change last let calls through. */
const recent = new WeakMap<Change, number[]>();

/** They only slow a player down, so the simulation's twin is spared them. */
export const THROTTLES: Record<string, ChangeKind> = {
  maxCooking: {
    meaning: "Refuses to cook while so many plates are on the fire",
    value: Count,
    draw: (_, random) => pick([3, 4, 6], random()),
    notice: "refused_call",
    refuse({ name }, change, { state }, { kitchen }) {
      const isFull = kitchen.filter(({ readyAt }) => readyAt > state.now).length >= Number(change.value);
      return name === "prepare_dish" && isFull ? wordRefusal(change, "dishes", "max") : undefined;
    },
  },
  callRate: {
    meaning: "Refuses a tool call when so many have been taken in the last two seconds",
    value: Count,
    draw: (_, random) => pick([2, 3, 5], random()),
    refuse(_, change, { state }) {
      const times = (recent.get(change) ?? []).filter((time) => time > state.now - WINDOW_MS);
      if (times.length >= Number(change.value)) return wordRefusal(change, "calls", "max");
      recent.set(change, [...times, state.now]);
      return undefined;
    },
  },
};
