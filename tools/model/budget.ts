import type { ModelRole } from "./model.ts";

/** Only the Maître may spend this share, so that a flood of messages cannot starve the orders. */
const KEPT_FOR_ORDERS = 1 / 3;

export interface TokenBudget {
  /** Sets aside as many tokens as are left, up to `most`, unless that is fewer than `least`. */
  reserve(role: ModelRole, turn: number, least: number, most: number): Reservation | undefined;
}

interface Reservation {
  readonly tokens: number;
  /** Takes what the call did cost, and frees the rest. */
  settle(used: number): void;
}

export function createTokenBudget(tokensPerTurn: number): TokenBudget {
  const spentByTurn = new Map<number, { all: number; others: number }>();
  return {
    reserve(role, turn, least, most) {
      const spent = spentByTurn.get(turn) ?? { all: 0, others: 0 };
      // The last turn's Evaluator may still be asking. Any other number may come round again in a new game.
      for (const known of spentByTurn.keys()) if (Math.abs(known - turn) > 1) spentByTurn.delete(known);
      spentByTurn.set(turn, spent);
      const isOrder = role === "maitre";
      const share = isOrder ? Infinity : tokensPerTurn * (1 - KEPT_FOR_ORDERS) - spent.others;
      const tokens = Math.floor(Math.min(most, tokensPerTurn - spent.all, share));
      if (tokens < least) return undefined;
      const charge = (change: number): void => {
        spent.all += change;
        if (!isOrder) spent.others += change;
      };
      charge(tokens);
      return { tokens, settle: (used) => charge(used - tokens) };
    },
  };
}
