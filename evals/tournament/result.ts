import type { Takings } from "./truth.ts";

export interface Result {
  readonly profit: number;
  /** With each customer's choice replaced by its true mean. */
  readonly expectedProfit: number;
  readonly place: number;
  readonly orders: number;
  readonly served: number;
  readonly afterFirstTurn: { readonly orders: number; readonly served: number };
  /** The profit of each other strategy in the same game, by its name. */
  readonly opponents: Readonly<Record<string, number>>;
}

/** One turn's expected profit, in its parts. */
export interface TurnResult extends Readonly<Takings> {
  readonly auctionSpend: number;
  /** What the market brought in, less what it cost. */
  readonly trading: number;
}

export function expectedProfitOf({ revenue, auctionSpend, trading }: TurnResult): number {
  return revenue - auctionSpend + trading;
}
