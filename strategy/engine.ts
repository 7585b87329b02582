import { isEqual, union } from "es-toolkit";
import { seededRandom } from "../game/random.ts";
import type { Stock } from "../game/stock.ts";
import { adaptive } from "./adaptive/adaptive.ts";
import { classic } from "./classic.ts";
import { atOnce } from "./custom.ts";
import { createLearner, type History } from "./learner.ts";
import { Plan } from "./plan.ts";
import type { Situation, Strategy } from "./strategy.ts";
import { limitMenu, limitPlan } from "./within-limits.ts";

/** A game as one restaurant sees it now. Live play builds it from memory, and the tournament from the arena. */
export interface View {
  readonly situation: Omit<Situation, "random">;
  readonly stock: Stock;
  /** The orders taken so far this turn. */
  readonly orders: number;
  readonly history: History;
}

/** Keeps a strategy's belief up to date, gives it its dice, and keeps its plans within the limits. */
export interface StrategyEngine {
  plan(view: View): Plan;
  replan(view: View, plan: Plan): Plan;
  shouldClose(view: View, plan: Plan): boolean;
}

const CUT =
  "The plan went beyond the limits or the balance, and was cut down. Its estimates are from before the cut.";

function noteCut(plan: Plan, cut: Plan): Plan {
  return isEqual(plan, cut) ? plan : { ...cut, explanation: union(cut.explanation, [CUT]) };
}

/** An engine that passes on whatever its strategy throws. */
export function createStrategyEngine(strategy: Strategy, seed: number | string): StrategyEngine {
  const learner = createLearner({
    prior: (catalog) => atOnce(strategy.prior(catalog)),
    learn: (belief, record, catalog) => atOnce(strategy.learn(belief, record, catalog)),
  });
  const beliefOf = ({ situation, history }: View): unknown =>
    learner(situation.catalog, situation.turn, history);
  const situationOf = ({ situation }: View, purpose: string): Situation => ({
    ...situation,
    random: seededRandom(seed, situation.turn, purpose),
  });

  return {
    plan(view) {
      const plan = Plan.parse(atOnce(strategy.plan(beliefOf(view), situationOf(view, "plan"))));
      const { limits, catalog, balance } = view.situation;
      return limits ? noteCut(plan, limitPlan(plan, { limits, catalog, balance })) : plan;
    },
    replan(view, earlier) {
      const situation = situationOf(view, "replan");
      const plan = Plan.parse(atOnce(strategy.replan(beliefOf(view), situation, earlier, view.stock)));
      const { limits, catalog } = situation;
      return limits ? noteCut(plan, { ...plan, menu: limitMenu(plan.menu, { limits, catalog }) }) : plan;
    },
    shouldClose(view, plan) {
      const { situation, stock, orders } = view;
      const { catalog, reputation } = situation;
      return atOnce(strategy.shouldClose(beliefOf(view), { catalog, plan, stock, reputation, orders }));
    },
  };
}

export interface Failure {
  readonly error: unknown;
  /** The names of the strategy that failed, and of the one that takes the rest of the turn. */
  readonly failed: string;
  readonly standIn: string;
}

/** An engine that hands a turn in which its strategy fails to `adaptive`, and one in which that fails to `classic`. */
export function createFailSafeEngine(
  strategy: Strategy,
  seed: number | string,
  onFailure: (failure: Failure) => void,
): StrategyEngine {
  let engine = createStrategyEngine(strategy, seed);
  if (strategy === classic) return engine;
  const next: Strategy = strategy === adaptive ? classic : adaptive;
  const standIn = createFailSafeEngine(next, seed, onFailure);
  let failedIn: Pick<Situation, "catalog" | "turn"> | undefined;

  function decide<Decision>({ situation }: View, ask: (engine: StrategyEngine) => Decision): Decision {
    if (failedIn?.turn === situation.turn && failedIn.catalog === situation.catalog) return ask(standIn);
    try {
      return ask(engine);
    } catch (error) {
      failedIn = situation;
      // What it had learned may be spoiled, or gone with its thread.
      engine = createStrategyEngine(strategy, seed);
      onFailure({ error, failed: strategy.name, standIn: next.name });
      return ask(standIn);
    }
  }

  return {
    plan: (view) => decide(view, (by) => by.plan(view)),
    replan: (view, plan) => decide(view, (by) => by.replan(view, plan)),
    shouldClose: (view, plan) => decide(view, (by) => by.shouldClose(view, plan)),
  };
}
