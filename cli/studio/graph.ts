import { END, type LangGraphRunnableConfig } from "@langchain/langgraph";
import { difference } from "es-toolkit";
import { z } from "zod";
import type { Sandbox, Visit } from "../../evals/sandbox/sandbox.ts";
import { SandboxState, sandboxStep } from "../../evals/sandbox/step.ts";
import { UserError } from "../../game/errors.ts";
import { wireBrigade } from "../../graph/supervisor.ts";
import { type LiveSeat, liveSeatOf } from "../../graph/via.ts";
import { Message } from "../../memory/messages.ts";
import { ROLES } from "../../memory/routes.ts";
import type { BrigadeState } from "../../memory/state.ts";

import { destination } from "../../nodes/patron/patron.ts";
import type { Node, Stage, Step } from "../../nodes/stage.ts";
import { contextOf, StudioContext } from "./context.ts";
import { perform, withAllTickets } from "./perform.ts";

/** A sandbox turn takes over a hundred supersteps. */
const RECURSION_LIMIT = 5000;

const StudioInput = z.object({
  command: SandboxState.shape.command,
  events: z
    .array(Message)
    .optional()
    .describe("Or a raw batch for the Patron, as `opuscoli play --via` sends it"),
});

export interface Houses {
  readonly sandbox: Sandbox;
  visit(context: StudioContext): Pick<Visit, "start" | "hire">;
  live(seat: LiveSeat): Promise<Stage>;
}

/** The brigade as the dev server runs it: in the sandbox, unless `play --via` made the thread. */
export function createStudioGraph(houses: Houses, breakBefore: readonly string[]) {
  function visitOf({ snapshot }: Partial<BrigadeState>, config: LangGraphRunnableConfig): Visit {
    return { run: config.configurable?.run_id, snapshot, ...houses.visit(contextOf(config)) };
  }

  const stage: Stage =
    <State, Update>(step: Step<State, Update>): Node<State, Update> =>
    async (state, config) => {
      const seat = liveSeatOf(config);
      if (seat) return (await houses.live(seat))(step)(state, config);
      const { result, snapshot } = await houses.sandbox(
        visitOf(state as BrigadeState, config),
        async ({ venue }) => withAllTickets(await perform(step, state, venue.deps), venue.deps),
      );
      return { ...result, snapshot } as Update;
    };

  async function sandbox(state: SandboxState, config: LangGraphRunnableConfig): Promise<object> {
    const { result, snapshot } = await houses.sandbox(visitOf(state, config), (world) =>
      sandboxStep(state, world),
    );
    return { ...result, snapshot };
  }

  const steps: string[] = [];
  const graph = wireBrigade(
    {
      stage,
      breakpoints(names) {
        steps.push(...names);
        return names.filter((name) => breakBefore.includes(name) || breakBefore.includes("all"));
      },
      needsApproval: (config) => (liveSeatOf(config) ?? contextOf(config)).approveBids === true,
    },
    { state: SandboxState, input: StudioInput, context: StudioContext },
  )
    .addNode("sandbox", sandbox)
    .addConditionalEdges("patron", afterPatron, [...ROLES, "sandbox", END])
    .addConditionalEdges("sandbox", ({ events }) => (events.length > 0 ? "patron" : END), ["patron", END]);

  const [unknown] = difference(breakBefore, [...steps, "all"]);
  if (unknown)
    throw new UserError(
      `No subgraph has a step "${unknown}" to stop before. Give "all", or any of ${steps.join(", ")}.`,
    );
  return graph.compile({ name: "opuscoli" }).withConfig({ recursionLimit: RECURSION_LIMIT });
}

function afterPatron(
  { task, snapshot }: BrigadeState,
  config: LangGraphRunnableConfig,
): ReturnType<typeof destination> {
  return task.length > 0 || liveSeatOf(config) ? destination(task, { snapshot }) : "sandbox";
}
