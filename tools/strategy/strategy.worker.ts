import { setImmediate } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { attempt } from "es-toolkit";
import type { Catalog } from "../../game/catalog.ts";
import { messageOf } from "../../game/errors.ts";
import { seededRandom } from "../../game/random.ts";
import type { Situation } from "../../strategy/strategy.ts";
import { importStrategy } from "./import.ts";
import type { Call, Reply, Request, SentSituation, ThreadData } from "./protocol.ts";

const { path, port, replied } = workerData as ThreadData;
const strategy = await importStrategy(path);
const beliefs = new Map<number, unknown>();
let catalog: Catalog;
/** What the strategy threw or rejected outside any call. */
let stray: string | undefined;

function situationOf({ labels, ...situation }: SentSituation): Situation {
  return { ...situation, catalog, random: seededRandom(...labels) };
}

function dispatch(call: Call): unknown {
  const belief = "belief" in call ? beliefs.get(call.belief) : undefined;
  switch (call.step) {
    case "prior":
      return void beliefs.set(call.keepAs, strategy.prior(catalog, call.values));
    case "learn":
      return void beliefs.set(call.keepAs, strategy.learn(belief, call.record, catalog));
    case "plan":
      return strategy.plan(belief, situationOf(call.situation));
    case "replan":
      return strategy.replan(belief, situationOf(call.situation), call.plan, call.stock);
    case "shouldClose":
      return strategy.shouldClose(belief, { ...call.service, catalog });
  }
}

function reply(message: Reply): void {
  port.postMessage(message);
  Atomics.store(replied, 0, 1);
  Atomics.notify(replied, 0);
}

process.on("uncaughtException", (error) => {
  stray = `The strategy "${strategy.name}" left an error unhandled: ${messageOf(error)}. Catch it there.`;
});
process.on("exit", () => reply({ error: `The strategy "${strategy.name}" ended its own thread.` }));

port.on("message", async (request: Request) => {
  catalog = request.catalog ?? catalog;
  for (const id of request.forget) beliefs.delete(id);
  const [error, value] = attempt(() => dispatch(request.call));
  // Lets a promise that this call rejected come to light.
  await setImmediate();
  reply({ value, error: error ? messageOf(error) : stray });
});
parentPort?.postMessage({ name: strategy.name, parameters: strategy.parameters });
