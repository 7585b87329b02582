import { setMaxListeners } from "node:events";
import { MemorySaver } from "@langchain/langgraph";
import { pino } from "pino";
import { parseSettings } from "../../settings.ts";
import { createGames } from "../games.ts";
import { createStudioGraph } from "../graph.ts";

setMaxListeners(0);

/** A sandbox thread on Studio's graph, in this process. As on the dev server, each run has an id of its own. */
export async function openThread({ breakBefore = [], ...context } = {}, env = {}) {
  const games = await createGames(
    parseSettings({ STRATEGY: "classic", ...env }),
    pino({ level: "silent" }),
    ":memory:",
  );
  const graph = createStudioGraph(games, breakBefore);
  graph.checkpointer = new MemorySaver();
  const thread = { configurable: { thread_id: "test" } };
  const run = (input, options = {}) =>
    graph.invoke(input, {
      ...options,
      context,
      configurable: { ...thread.configurable, ...options.configurable, run_id: crypto.randomUUID() },
    });
  return {
    run,
    send: (command, options) => run({ command }, options),
    resume: (options) => run(null, options),
    edit: (values) => graph.updateState(thread, values),
    state: () => graph.getState(thread),
    async skipPhases(count) {
      for (let phase = 1; phase < count; phase++) await run({ command: "next phase" });
      return run({ command: "next phase" });
    },
    async checkpoints() {
      let count = 0;
      for await (const _ of graph.getStateHistory(thread)) count++;
      return count;
    },
  };
}
