import type { Logger } from "pino";
import { messageOf } from "../game/errors.ts";
import { printable } from "../game/text.ts";
import { recordedTurns, turnRecord } from "../memory/history.ts";
import type { GameMemory } from "../memory/memory.ts";
import { createFailSafeEngine, type Failure, type View } from "../strategy/engine.ts";
import { MOST_TURNS_LEARNED } from "../strategy/learner.ts";
import { NO_NUDGE, type Plan } from "../strategy/plan.ts";
import type { Strategy } from "../strategy/strategy.ts";

export { MOST_TURNS_LEARNED };

const MAX_REASON_LENGTH = 400;

/** A strategy, fed from memory. A built-in one takes any turn in which it fails. */
export interface Engine {
  readonly name: string;
  plan(memory: GameMemory): Plan;
  replan(memory: GameMemory, plan: Plan): Plan;
  shouldClose(memory: GameMemory, plan: Plan): boolean;
}

function viewOf({ catalog, liveState, tables, ourId, service }: GameMemory): View {
  const { balance, reputation, rivals, stock } = liveState;
  const turn = liveState.turn ?? 0;
  const nudge = tables.turn_summary.find({ turnId: turn - 1 })[0]?.nudge ?? NO_NUDGE;
  return {
    situation: { turn, catalog, balance, reputation, rivals, nudge },
    stock,
    orders: service.tickets.length,
    history: {
      turnsBefore: (before) => recordedTurns(tables, ourId, before, MOST_TURNS_LEARNED),
      recordOf: (past) => turnRecord(tables, ourId, past),
    },
  };
}

export function createEngine(strategy: Strategy, seed: number, log: Logger): Engine {
  const failures: Failure[] = [];
  const engine = createFailSafeEngine(strategy, seed, (failure) => failures.push(failure));

  function decide<Decision>(memory: GameMemory, ask: (view: View) => Decision): Decision {
    const view = viewOf(memory);
    const decision = ask(view);
    for (const { error, failed, standIn } of failures.splice(0)) {
      const { turn } = view.situation;
      const reason = printable(messageOf(error)).slice(0, MAX_REASON_LENGTH);
      log.debug({ err: error }, "the strategy's error");
      memory.notify({
        kind: "strategy_failed",
        subject: `${failed}, turn ${turn}`,
        text: `${standIn} plays turn ${turn} in place of ${failed}, which is tried again next turn. ${reason}`,
      });
    }
    return decision;
  }

  return {
    name: strategy.name,
    plan: (memory) => decide(memory, engine.plan),
    replan: (memory, plan) => decide(memory, (view) => engine.replan(view, plan)),
    shouldClose: (memory, plan) => decide(memory, (view) => engine.shouldClose(view, plan)),
  };
}
