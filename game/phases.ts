import { z } from "zod";
import type { ToolCall } from "./tools.ts";

export const PHASES = ["speaking", "closed_bid", "waiting", "serving", "stopped"] as const;
export const Phase = z.enum(PHASES);
export type Phase = z.infer<typeof Phase>;

/** The lengths seen on the real server. They vary, so only events move the phase. */
export const USUAL_PHASE_MS: Readonly<Record<Phase, number>> = {
  speaking: 62_000,
  closed_bid: 69_000,
  waiting: 51_000,
  serving: 180_000,
  stopped: 60_000,
};

export function comesBefore(earlier: Phase, later: Phase): boolean {
  return PHASES.indexOf(earlier) < PHASES.indexOf(later);
}

export function phaseAllows(phase: Phase, call: ToolCall): boolean {
  switch (call.name) {
    case "closed_bid":
      return phase === "closed_bid";
    case "prepare_dish":
    case "serve_dish":
      return phase === "serving";
    case "save_menu":
      return comesBefore(phase, "serving");
    case "update_restaurant_is_open":
      return comesBefore(phase, call.args.is_open ? "serving" : "stopped");
    default:
      return phase !== "stopped";
  }
}
