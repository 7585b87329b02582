import { END, type LangGraphRunnableConfig, START } from "@langchain/langgraph";
import { difference, omit } from "es-toolkit";
import { z } from "zod";
import type { FullExtension } from "../../evals/arena/extension.ts";
import type { Sandbox, WorldSource } from "../../evals/sandbox/sandbox.ts";
import { SandboxState, sandboxStep } from "../../evals/sandbox/step.ts";
import { UserError } from "../../game/errors.ts";
import { INNER_STEPS } from "../../graph/steps.ts";
import { type GraphOptions, wireBrigade } from "../../graph/supervisor.ts";
import { type LiveSeat, liveSeatOf } from "../../graph/via.ts";
import { Message } from "../../nodes/messages.ts";
import type { BrigadeState } from "../../nodes/state.ts";
import type { Provider } from "../../nodes/step.ts";
import { contextOf, StudioContext } from "./context.ts";
import type { LiveGame } from "./live.ts";

/** One command is one run. With breakpoints inside the subgraphs, a turn takes hundreds of supersteps. */
const RECURSION_LIMIT = 5000;

const StudioInput = z.object({
  command: SandboxState.shape.command,
  events: z
    .array(Message)
    .optional()
    .describe("Or raw messages for the Patron, as `opuscoli play --via` sends them"),
});

/** The games that a thread can belong to. */
export interface Games {
  readonly extensions: readonly FullExtension[];
  readonly sandbox: Sandbox;
  sourceFor(context: StudioContext): Pick<WorldSource, "start" | "loadPlayer">;
  live(seat: LiveSeat): Promise<LiveGame>;
}

/** The brigade as the dev server runs it: in the sandbox, unless `play --via` made the thread. */
export function createStudioGraph(games: Games, breakBefore: readonly string[]) {
  function sourceOf({ snapshot }: BrigadeState, config: LangGraphRunnableConfig): WorldSource {
    return { run: config.configurable?.run_id, snapshot, ...games.sourceFor(contextOf(config)) };
  }

  const provide: Provider = async (step) => {
    const seat = liveSeatOf(step.config);
    if (seat) return (await games.live(seat)).provide(step);
    const update = await games.sandbox(sourceOf(step.state, step.config), ({ backend }) =>
      step.run(backend.deps),
    );
    // A live run shows only the tickets that it touched. A sandbox thread keeps the whole turn's.
    return step.name === "patron" ? omit(update, ["tickets"]) : update;
  };

  async function sandbox(state: SandboxState, config: LangGraphRunnableConfig): Promise<object> {
    const seat = liveSeatOf(config);
    if (seat) return (await games.live(seat)).endRun(state, config);
    // A stop inside a subgraph can be resumed only if no other lane has moved the world meanwhile.
    return games.sandbox(sourceOf(state, config), (world) =>
      sandboxStep(state, world, breakBefore.length > 0),
    );
  }

  const options: GraphOptions = {
    provide,
    extensions: games.extensions,
    breakBefore: stepsNamed(breakBefore),
    needsApproval: (config) => (liveSeatOf(config) ?? contextOf(config)).approveBids === true,
  };
  // The sandbox takes each command. Where a live run would end, it brings the next messages.
  const graph = wireBrigade(
    options,
    { state: SandboxState, input: StudioInput, context: StudioContext },
    "sandbox",
  )
    .addNode("sandbox", sandbox)
    .addConditionalEdges(START, wayIn, ["patron", "sandbox"])
    .addConditionalEdges("sandbox", ({ events }) => (events.length > 0 ? "patron" : END), ["patron", END]);
  return graph.compile({ name: "opuscoli" }).withConfig({ recursionLimit: RECURSION_LIMIT });
}

function wayIn({ command, events }: Partial<SandboxState>): "sandbox" | "patron" {
  return command != null && !events?.length ? "sandbox" : "patron";
}

function stepsNamed(names: readonly string[]): readonly string[] {
  const steps = Object.keys(INNER_STEPS);
  const [unknown] = difference(names, [...steps, "all"]);
  if (!unknown) return names.includes("all") ? steps : names;
  throw new UserError(
    `No subgraph has a step "${unknown}" to stop before. Give "all", or any of ${steps.join(", ")}.`,
  );
}
