import { z } from "zod";
import { UserError } from "../../game/errors.ts";
import { BrigadeState } from "../../memory/state.ts";
import { TABLE_SCHEMAS } from "../../memory/tables/tables.ts";
import { Command } from "./command.ts";
import { nextBatch } from "./director.ts";
import { cuesFor, postFollowUps } from "./script.ts";
import type { World } from "./world.ts";

const TALK_SHOWN = 10;
const count = z.number();

export const SandboxState = BrigadeState.extend({
  command: Command.nullish().describe("What the sandbox is to do next"),
  arena: z
    .object({ balance: count, reputation: count, orders: count, served: count, lost: count, revenue: count })
    .optional()
    .describe("The sandbox's own count of our restaurant, for this turn"),
  talk: z
    .array(TABLE_SCHEMAS.messages_log)
    .optional()
    .describe("This turn's latest messages, in and out, with PR's verdicts"),
});
export type SandboxState = z.infer<typeof SandboxState>;

/** Plays the server and the bridge: it takes the command and the follow-ups, and brings the next batch. */
export function sandboxStep({ command, followUps }: SandboxState, world: World): Partial<SandboxState> {
  const { script, venue } = world;
  const { now, turn, phase, isOver } = venue.clock();
  if (command != null && isOver)
    throw new UserError(
      "There is nothing left to play. Fork from an earlier checkpoint, or start a new thread.",
    );
  if (command != null) script.cues = cuesFor(command, phase);
  postFollowUps(
    script,
    followUps.filter(({ message }) => venue.wants(message)),
    now,
  );
  const events = nextBatch(world);

  const startsTurn = events.some(({ type }) => type === "game_started");
  const talk = venue.deps.memory.tables.messages_log.find({ turnId: turn ?? -1 }).slice(-TALK_SHOWN);
  return {
    command: null,
    followUps: [],
    events,
    arena: venue.tally(),
    talk,
    ...(startsTurn && { plan: undefined, bids: [], stock: {}, menu: [], talk: [] }),
  };
}
