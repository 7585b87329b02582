import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { z } from "zod";
import { FAMILIES } from "../../evals/arena/world.ts";
import { UserError } from "../../game/errors.ts";
import { STRATEGIES } from "../../strategy/registry.ts";

/** Studio's settings form. Nothing here can make a thread live. */
export const StudioContext = z.object({
  seed: z.int().optional().describe("For a new thread: the sandbox's seed, 1 by default"),
  world: z
    .enum(FAMILIES)
    .optional()
    .describe("For a new thread: the kind of world; by default, the best fit to the real game"),
  recordedTurn: z
    .object({
      path: z
        .string()
        .describe("A file or folder: a recording, such as data/recordings, or any team's saved replies"),
      turn: z.int().describe("The turn's number"),
      game: z.int().optional().describe("After a reset: which game; by default, the latest with that turn"),
      recipes: z.string().optional().describe("For saved replies that lack them: a file with the recipes"),
    })
    .optional()
    .describe("For a new thread: step through this turn of a recording, in place of an arena"),
  strategy: z
    .enum(Object.keys(STRATEGIES))
    .optional()
    .describe("The sandbox's strategy; by default, the one that played the recording, or else STRATEGY"),
  useModel: z
    .boolean()
    .optional()
    .describe("Let the sandbox call the model in LLM_*, which may cost money; off by default"),
  approveBids: z.boolean().optional().describe("Stop for a person to approve, edit or refuse the bids"),
  breakBefore: z
    .array(z.string())
    .optional()
    .describe(
      'Steps inside the subgraphs to stop before, such as "place_bids", or "all"; STUDIO_BREAKPOINTS by default',
    ),
});
export type StudioContext = z.infer<typeof StudioContext>;

export function contextOf({ context }: Pick<LangGraphRunnableConfig, "context">): StudioContext {
  const { data, error } = StudioContext.safeParse(context ?? {});
  if (data) return data;
  throw new UserError(`The context is not valid: ${z.prettifyError(error)}`);
}
