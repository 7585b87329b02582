import type { Logger } from "pino";
import { seededRandom } from "../game/random.ts";
import { recordedTurns, turnRecord } from "../memory/history.ts";
import type { GameMemory } from "../memory/memory.ts";
import { classic } from "../strategy/classic.ts";
import { NO_NUDGE, Plan } from "../strategy/plan.ts";
import type { Situation, Strategy } from "../strategy/strategy.ts";

/** Every so many turns the belief is rebuilt from as many, so that it is the same after a restart or in a replay. */
const TURNS_RELEARNED = 12;
export const MOST_TURNS_LEARNED = 2 * TURNS_RELEARNED;

/** A strategy, fed from memory. */
export interface Engine {
  readonly name: string;
  plan(memory: GameMemory): Plan;
  replan(memory: GameMemory, plan: Plan): Plan;
  shouldClose(memory: GameMemory, plan: Plan): boolean;
}

interface Learning {
  readonly turn: number;
  readonly firstTurn: number;
  readonly belief: unknown;
  /** The belief before the latest turn, whose intel may still have been coming in. */
  readonly settled: { readonly belief: unknown; readonly upTo: number };
}

export function createEngine(strategy: Strategy, seed: number, log: Logger): Engine {
  // A new game or new recipes bring a new catalog, and so a fresh belief.
  const learnings = new WeakMap<GameMemory["catalog"], Learning>();

  function beliefOf({ catalog, tables, ourId, liveState }: GameMemory): unknown {
    const turn = liveState.turn ?? 0;
    const known = learnings.get(catalog);
    if (known?.turn === turn) return known.belief;
    const firstTurn = turn - (turn % TURNS_RELEARNED) - TURNS_RELEARNED;
    let settled =
      known?.firstTurn === firstTurn
        ? known.settled
        : { belief: strategy.prior(catalog), upTo: firstTurn - 1 };
    let latest = settled;
    for (const past of recordedTurns(tables, ourId, turn, MOST_TURNS_LEARNED)) {
      if (past <= latest.upTo) continue;
      settled = latest;
      latest = {
        belief: strategy.learn(latest.belief, turnRecord(tables, ourId, past), catalog),
        upTo: past,
      };
    }
    learnings.set(catalog, { turn, firstTurn, belief: latest.belief, settled });
    return latest.belief;
  }

  function situationOf({ catalog, liveState, tables }: GameMemory, purpose: string): Situation {
    const { balance, reputation, rivals } = liveState;
    const turn = liveState.turn ?? 0;
    const nudge = tables.turn_summary.find({ turnId: turn - 1 })[0]?.nudge ?? NO_NUDGE;
    return { turn, catalog, balance, reputation, rivals, nudge, random: seededRandom(seed, turn, purpose) };
  }

  /** A user's strategy may throw or return nonsense; the turn is still played. */
  function decide<Decision>(
    memory: GameMemory,
    ask: (strategy: Strategy, belief: unknown) => Decision,
  ): Decision {
    try {
      return ask(strategy, beliefOf(memory));
    } catch (error) {
      log.error({ err: error }, `the ${strategy.name} strategy failed, so classic decides`);
      return ask(classic, classic.prior(memory.catalog));
    }
  }

  return {
    name: strategy.name,
    plan: (memory) =>
      decide(memory, (by, belief) => Plan.parse(by.plan(belief, situationOf(memory, "plan")))),
    replan: (memory, plan) =>
      decide(memory, (by, belief) =>
        Plan.parse(by.replan(belief, situationOf(memory, "replan"), plan, memory.liveState.stock)),
      ),
    shouldClose(memory, plan) {
      const { catalog, liveState, service } = memory;
      const soFar = {
        catalog,
        plan,
        stock: liveState.stock,
        reputation: liveState.reputation,
        orders: service.tickets.length,
      };
      return decide(memory, (by, belief) => by.shouldClose(belief, soFar));
    },
  };
}
