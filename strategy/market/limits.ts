import type { Valuation } from "./valuation.ts";

// A marginal value is an estimate, and the other side chooses when to trade, so a price must beat it well.
const BUYING_MARGIN = 0.6;
const SELLING_MARGIN = 1.5;
/** The usual price at auction. Selling for less earns next to nothing, and supplies a rival. */
const MIN_UNIT_PRICE = 2;

export interface Lot {
  readonly ingredient: string;
  readonly quantity: number;
}

/** Terms come from rivals, so they may be nonsense. */
export function isSound({ quantity }: Lot, price: number): boolean {
  return Number.isSafeInteger(quantity) && quantity > 0 && Number.isFinite(price) && price >= 0;
}

/** The highest total that we would pay, or -1 for a lot that is of no use. */
export function mostToPay(valuation: Valuation, { ingredient, quantity }: Lot, balance: number): number {
  const value = valuation.gaining(ingredient, quantity);
  return value < 1 ? -1 : Math.floor(Math.min(balance, value * BUYING_MARGIN));
}

/** The lowest total that we would take: infinite for a lot that we do not hold. */
export function leastToTake(valuation: Valuation, { ingredient, quantity }: Lot): number {
  const worth = Math.floor(valuation.givingUp(ingredient, quantity) * SELLING_MARGIN) + 1;
  return Math.max(worth, MIN_UNIT_PRICE * quantity);
}
