import type { ModelRole } from "./model.ts";

/** Only the Maître may spend this share, so that a flood of messages cannot starve the orders. */
const KEPT_FOR_ORDERS = 1 / 3;

export interface TokenBudget {
  /** Sets aside the most that a call can cost, if it fits. The result takes what the call did cost. */
  reserve(role: ModelRole, turn: number, tokens: number): ((used: number) => void) | undefined;
}

export function createTokenBudget(tokensPerTurn: number): TokenBudget {
  const spentByTurn = new Map<number, { all: number; others: number }>();
  return {
    reserve(role, turn, tokens) {
      const spent = spentByTurn.get(turn) ?? { all: 0, others: 0 };
      // The last turn's Evaluator may still be asking. Any other number may come round again in a new game.
      for (const known of spentByTurn.keys()) if (Math.abs(known - turn) > 1) spentByTurn.delete(known);
      spentByTurn.set(turn, spent);
      const isOrder = role === "maitre";
      if (spent.all + tokens > tokensPerTurn) return undefined;
      if (!isOrder && spent.others + tokens > tokensPerTurn * (1 - KEPT_FOR_ORDERS)) return undefined;
      const charge = (change: number): void => {
        spent.all += change;
        if (!isOrder) spent.others += change;
      };
      charge(tokens);
      return (used) => charge(used - tokens);
    },
  };
}
