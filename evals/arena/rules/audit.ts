/** Why a customer left unserved, as far as the kitchen shows it. With `unserved`, the food was there. */
export interface LostOrder {
  readonly orderId: number;
  readonly dish: string;
  readonly cause: "unsafe" | "no_stock" | "unserved";
  /** What the stock lacked of the dish as they left. */
  readonly missing: readonly string[];
}

/** What really happened to one restaurant in one turn. */
export interface Audit {
  readonly turn: number;
  /** Before the grant. */
  readonly openingBalance: number;
  closingBalance: number;
  /** Open with a menu as service began. */
  openAtService: boolean;
  /** Its stock could cook some recipe as service began. */
  couldCook: boolean;
  orders: number;
  /** Safe orders that its stock could have filled, taken as they came. */
  ordersInStock: number;
  served: number;
  wrongDish: number;
  unsafe: number;
  lost: number;
  /** Kept for a seat that does its own serving. */
  readonly lostOrders: LostOrder[];
  platesCooked: number;
  /** Plates of a dish beyond the orders for it. */
  surplusPlates: number;
  readonly refused: Record<"schema" | "phase" | "other", number>;
  /** Reads past the limit. Injected faults are not counted. */
  rateLimited: number;
  messagesSent: number;
  revenue: number;
  auctionSpend: number;
  marketIn: number;
  marketOut: number;
  /** For listings. */
  fees: number;
  /** What a change has added to the balance or taken from it. `profitOf` leaves it out. */
  adjustments: number;
  /** Units won at auction, bought, sold, cooked, and left to expire. */
  unitsWon: number;
  unitsBought: number;
  unitsSold: number;
  unitsCooked: number;
  waste: number;
}

export function openAudit(turn: number, balance: number): Audit {
  return {
    turn,
    openingBalance: balance,
    closingBalance: balance,
    openAtService: false,
    couldCook: false,
    orders: 0,
    ordersInStock: 0,
    served: 0,
    wrongDish: 0,
    unsafe: 0,
    lost: 0,
    lostOrders: [],
    platesCooked: 0,
    surplusPlates: 0,
    refused: { schema: 0, phase: 0, other: 0 },
    rateLimited: 0,
    messagesSent: 0,
    revenue: 0,
    auctionSpend: 0,
    marketIn: 0,
    marketOut: 0,
    fees: 0,
    adjustments: 0,
    unitsWon: 0,
    unitsBought: 0,
    unitsSold: 0,
    unitsCooked: 0,
    waste: 0,
  };
}

export function profitOf({ revenue, marketIn, auctionSpend, marketOut, fees }: Audit): number {
  return revenue + marketIn - auctionSpend - marketOut - fees;
}
