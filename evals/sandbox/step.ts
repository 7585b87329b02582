import { Overwrite } from "@langchain/langgraph";
import { z } from "zod";
import { UserError } from "../../game/errors.ts";
import { postFollowUp } from "../../graph/scheduler.ts";
import { TABLE_SCHEMAS } from "../../memory/tables/tables.ts";
import { showTickets } from "../../nodes/channels.ts";
import { BrigadeState } from "../../nodes/state.ts";
import { actionsFor } from "./actions.ts";
import { SandboxCommand } from "./command.ts";
import { rereadEdits } from "./edits.ts";
import { nextEvents } from "./next-events.ts";
import type { World } from "./world.ts";

const TALK_SHOWN = 10;
const count = z.number();

export const SandboxState = BrigadeState.extend({
  command: SandboxCommand.nullish().describe("What the sandbox is to do next"),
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

/** Plays the server and the bridge: it takes the command and the follow-ups, and brings the next messages. */
export function sandboxStep(state: SandboxState, world: World, oneAtATime: boolean): Record<string, unknown> {
  const { backend, queue, actions } = world;
  const { memory, clock } = backend.deps;
  const { turn, phase, isOver } = backend.progress();
  if (state.command != null) {
    if (isOver)
      throw new UserError(
        "There is nothing left to play. Fork from an earlier checkpoint, or start a new thread.",
      );
    actions.splice(0, Infinity, ...actionsFor(state.command, phase));
  }
  const edits = world.mayBeEdited ? rereadEdits(state, memory) : [];
  world.mayBeEdited = false;
  for (const followUp of [...state.followUps, ...edits])
    if (backend.wants(followUp.message)) postFollowUp(queue, followUp, clock.now());

  return {
    command: null,
    followUps: new Overwrite([]),
    events: nextEvents(world, oneAtATime),
    arena: backend.tally(),
    tickets: new Overwrite(showTickets(memory, memory.service.tickets)),
    talk: memory.tables.messages_log.find({ turnId: turn ?? -1 }).slice(-TALK_SHOWN),
  };
}
