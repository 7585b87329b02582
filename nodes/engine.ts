import type { Logger } from "pino";
import { messageOf } from "../game/errors.ts";
import { printable } from "../game/text.ts";
import { recordedTurns, turnRecord } from "../memory/history.ts";
import type { GameMemory } from "../memory/memory.ts";
import { createFailSafeEngine, type Failure, type View } from "../strategy/engine.ts";
import { MOST_TURNS_LEARNED } from "../strategy/learner.ts";
import { NO_NUDGE, type Plan } from "../strategy/plan.ts";
import type { Strategy } from "../strategy/strategy.ts";
import type { BrigadeState } from "./state.ts";

export { MOST_TURNS_LEARNED };

const MAX_REASON_LENGTH = 400;

/** What the graph's channels hold for a decision. */
type Channels = Pick<BrigadeState, "notes" | "nudge" | "stock">;

/** A strategy, fed from memory and the channels. A built-in one takes any turn in which it fails. */
export interface Engine {
  readonly name: string;
  plan(memory: GameMemory, channels?: Channels): Plan;
  replan(memory: GameMemory, plan: Plan, channels?: Channels): Plan;
  shouldClose(memory: GameMemory, plan: Plan): boolean;
}

function viewOf({ catalog, liveState, tables, ourId, service }: GameMemory, channels: Channels): View {
  const { balance, reputation, rivals } = liveState;
  const { notes, nudge = NO_NUDGE, stock = liveState.stock } = channels;
  const turn = liveState.turn ?? 0;
  return {
    situation: { turn, catalog, balance, reputation, rivals, notes, nudge },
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

  function decide<Decision>(
    memory: GameMemory,
    ask: (view: View) => Decision,
    channels: Channels = {},
  ): Decision {
    const view = viewOf(memory, channels);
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
    plan: (memory, channels) => decide(memory, engine.plan, channels),
    replan: (memory, plan, channels) => decide(memory, (view) => engine.replan(view, plan), channels),
    shouldClose: (memory, plan) => decide(memory, (view) => engine.shouldClose(view, plan)),
  };
}
