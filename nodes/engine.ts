import type { Logger } from "pino";
import { messageOf } from "../game/errors.ts";
import { printable } from "../game/text.ts";
import { recordedTurns, turnRecord } from "../memory/history.ts";
import type { GameMemory } from "../memory/memory.ts";
import { createFailSafeEngine, type Failure, type StrategyEngine, type View } from "../strategy/engine.ts";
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
  /** Of the strategy in force. */
  readonly name: string;
  /** Of the strategy that plays while no standing order names another. */
  readonly configuredName: string;
  /** Swaps to the strategy that the standing orders name. One that cannot be loaded leaves the last in force. */
  followOrders(memory: GameMemory): Promise<void>;
  plan(memory: GameMemory, channels?: Channels): Plan;
  replan(memory: GameMemory, plan: Plan, channels?: Channels): Plan;
  shouldClose(memory: GameMemory, plan: Plan): boolean;
}

function viewOf(
  { catalog, liveState, tables, ourId, service, limits }: GameMemory,
  channels: Channels,
): View {
  const { balance, reputation, rivals } = liveState;
  const { notes, nudge = NO_NUDGE, stock = liveState.stock } = channels;
  const turn = liveState.turn ?? 0;
  return {
    situation: { turn, catalog, balance, reputation, rivals, notes, nudge, limits: limits.all },
    stock,
    orders: service.tickets.length,
    history: {
      turnsBefore: (before) => recordedTurns(tables, ourId, before, MOST_TURNS_LEARNED),
      recordOf: (past) => turnRecord(tables, ourId, past),
    },
  };
}

/** Gives the strategy that a standing order names. */
export type LoadStrategy = (spec: string) => Promise<Strategy>;

export function createEngine(configured: Strategy, seed: number, log: Logger, load: LoadStrategy): Engine {
  const failures: Failure[] = [];
  const start = (strategy: Strategy, spec?: string): StrategyEngine & { name: string; spec?: string } => ({
    ...createFailSafeEngine(strategy, seed, (failure) => failures.push(failure)),
    name: strategy.name,
    spec,
  });
  let engine = start(configured);

  async function followOrders({ limits, notify }: GameMemory): Promise<void> {
    const { strategy: spec } = limits.orders;
    if (spec === engine.spec) return;
    try {
      engine = start(spec === undefined ? configured : await load(spec), spec);
    } catch (error) {
      const text = `${engine.name} plays on, since the strategy that was set cannot be loaded. ${messageOf(error)}`;
      notify({
        kind: "strategy_failed",
        subject: String(spec),
        text: printable(text).slice(0, MAX_REASON_LENGTH),
      });
    }
  }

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
    get name() {
      return engine.name;
    },
    configuredName: configured.name,
    followOrders,
    plan: (memory, channels) => decide(memory, engine.plan, channels),
    replan: (memory, plan, channels) => decide(memory, (view) => engine.replan(view, plan), channels),
    shouldClose: (memory, plan) => decide(memory, (view) => engine.shouldClose(view, plan)),
  };
}
