import { z } from "zod";
import { schedule } from "../rules/table.ts";
import type { ChangeKind } from "./change.ts";

const Count = z.coerce.number().int().min(1);

/** Turns that go by without the player, or that never were. */
export const ABSENCES: Record<string, ChangeKind> = {
  skippedTurn: {
    meaning: "Leaves out so many ids before the next turn (default: 1)",
    value: Count,
    draw: () => 1,
    times: 1,
    isRule: true,
    skip: ({ value }) => Number(value),
  },
  outage: {
    meaning: "Cuts the streams and answers 503 to everything, while the game goes on. Give it an `until`",
    isUnreachable: true,
    phases: [],
  },
  newGame: {
    meaning:
      "Starts another game with no game_reset, which cannot be reached until this turn of it (default: 2)",
    value: Count,
    draw: () => 2,
    isUnreachable: true,
    phases: [],
    strike: (game) => schedule(game, 0, { kind: "restart" }),
    onPhase({ state }, change) {
      const hasRestarted = !state.queue.some(({ what }) => what.kind === "restart");
      if (hasRestarted && state.turn >= state.setup.firstTurn + Number(change.value) - 1)
        change.status = "lifted";
    },
  },
};
