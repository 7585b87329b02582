import { Phase, phaseAllows } from "../../game/phases.ts";
import type { ToolCall } from "../../game/tools.ts";
import type { ArenaOptions } from "../arena/server/arena.ts";

const PROBES = ["save_menu", "update_restaurant_is_open", "closed_bid"];

export interface PhaseWatch extends Required<Pick<ArenaOptions, "onEvent" | "onCall">> {
  /** The player has opened a stream, and so cannot know what it missed. */
  onReconnect(): void;
  readonly forbidden: readonly string[];
}

/**
 * Lists the calls that the phase forbade though the player had been told of it. One that was already on its
 * way (`inFlightMs`) is not counted, nor is a harmless probe after a gap.
 */
export function watchPhases(inFlightMs: number): PhaseWatch {
  let told: { phase: Phase; at: number } | undefined;
  let isAfterGap = false;
  const forbidden: string[] = [];
  return {
    forbidden,
    onReconnect() {
      isAfterGap = true;
    },
    onEvent({ event: { type, data } }, wasSent) {
      if (!["game_started", "game_phase_changed", "game_reset"].includes(type)) return;
      const named = type === "game_started" ? "speaking" : ((data as { phase?: unknown }).phase ?? "stopped");
      // A name that the rules do not list tells the player nothing.
      const phase = Phase.safeParse(named).data;
      told = wasSent && phase ? { phase, at: performance.now() } : undefined;
      isAfterGap = false;
    },
    onCall({ name, args }) {
      if (!told || performance.now() - told.at <= inFlightMs || (isAfterGap && PROBES.includes(name))) return;
      if (!phaseAllows(told.phase, { name, args } as ToolCall)) forbidden.push(`${name} in ${told.phase}`);
    },
  };
}
