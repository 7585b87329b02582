import { resolve } from "node:path";
import type { Catalog } from "../../game/catalog.ts";
import { UserError } from "../../game/errors.ts";
import type { Situation, Strategy } from "../../strategy/strategy.ts";
import type { Call, SentSituation } from "./protocol.ts";
import { startThread } from "./thread.ts";

/** Stands for a belief that lives in the strategy's thread. */
interface Belief {
  readonly id: number;
}

const onceCollected = new FinalizationRegistry((release: () => void) => release());

function sent({ catalog: _, random, ...situation }: Situation): SentSituation {
  return { ...situation, labels: random.labels ?? [random()] };
}

/**
 * Runs a user's strategy in a thread of its own. Whatever goes wrong there, an endless loop included, becomes
 * an error thrown by one call. The thread then starts again, with no belief.
 */
export async function isolateStrategy(path: string, timeoutMs: number): Promise<Strategy> {
  const fullPath = resolve(path);
  const running = { thread: startThread(fullPath) };
  const { name, parameters } = await running.thread.describe();
  let lastId = 0;

  function ask<Answer>(call: Call, catalog: Catalog): Answer {
    const reply = running.thread.ask(call, catalog, timeoutMs);
    if (reply && reply.error === undefined) return reply.value as Answer;
    running.thread.end();
    running.thread = startThread(fullPath);
    throw new UserError(
      reply?.error ??
        `The strategy "${name}" gave no answer to ${call.step} in ${timeoutMs} ms. Make it faster, or raise STRATEGY_TIMEOUT_MS.`,
    );
  }

  function believe(callFor: (keepAs: number) => Call, catalog: Catalog): Belief {
    const belief = { id: ++lastId };
    ask(callFor(belief.id), catalog);
    onceCollected.register(belief, running.thread.forget.bind(null, belief.id));
    return belief;
  }

  onceCollected.register(ask, endLatest.bind(null, running));
  const strategy: Strategy<Belief> = {
    name,
    parameters,
    prior: (catalog, values) => believe((keepAs) => ({ step: "prior", keepAs, values }), catalog),
    learn: ({ id }, record, catalog) =>
      believe((keepAs) => ({ step: "learn", keepAs, belief: id, record }), catalog),
    plan: ({ id }, situation) =>
      ask({ step: "plan", belief: id, situation: sent(situation) }, situation.catalog),
    replan: ({ id }, situation, plan, stock) =>
      ask({ step: "replan", belief: id, situation: sent(situation), plan, stock }, situation.catalog),
    shouldClose: ({ id }, { catalog, ...service }) =>
      ask({ step: "shouldClose", belief: id, service }, catalog),
  };
  return strategy;
}

/** Outside `isolateStrategy`, since a closure made there would keep the strategy from being collected. */
function endLatest({ thread }: { thread: { end(): void } }): void {
  thread.end();
}
