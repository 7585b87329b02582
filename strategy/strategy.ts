import type { Catalog } from "../game/catalog.ts";
import type { Limits } from "../game/limits.ts";
import type { Random } from "../game/random.ts";
import type { Stock } from "../game/stock.ts";
import type { Bid, MenuItem } from "../game/tools.ts";
import type { PastBid } from "../game/wire.ts";
import type { Nudge, Plan } from "./plan.ts";

export interface Rival {
  readonly id: number;
  readonly balance: number;
  readonly reputation: number;
  readonly isOpen: boolean;
  readonly menu: readonly MenuItem[];
}

/** What a strategy may know when it decides. */
export interface Situation {
  readonly turn: number;
  readonly catalog: Catalog;
  readonly balance: number;
  readonly reputation: number;
  /** As last read. Before service, most still show last turn's menu and have yet to open. */
  readonly rivals: readonly Rival[];
  /** The Evaluator's notes on the last turn, in words. */
  readonly notes?: string;
  readonly nudge: Nudge;
  readonly random: Random;
  /** Learned from the server or set by a person. A plan that ignores them is cut down to them. */
  readonly limits?: Limits;
}

export interface RestaurantTurn {
  readonly id: number;
  /** As service began, like `menu` and `wasOpen`. */
  readonly reputation: number;
  readonly menu: readonly MenuItem[];
  readonly wasOpen: boolean;
  readonly stayedOpen: boolean;
  /** The change in balance, less the grant, plus the auction's bill; null when a read was missed. */
  readonly revenue: number | null;
  /** Null when the server hides them, or there was no time to read them. `dish` is null if unreadable. */
  readonly orders: readonly { readonly dish: string | null; readonly served: boolean }[] | null;
}

/** A finished turn, as the intel tables hold it. Turns can be missing. */
export interface TurnRecord {
  readonly turn: number;
  readonly ourId: number;
  /** Ours included. */
  readonly restaurants: readonly RestaurantTurn[];
  /** Everyone's, from `/bid_history`. */
  readonly bids: readonly PastBid[];
  /** Null when we placed no bid or never saw the result. */
  readonly ourAuction: { readonly bids: readonly Bid[]; readonly won: Stock } | null;
}

/** Our service so far. */
export interface Service {
  readonly catalog: Catalog;
  /** Its menu is the one that customers see. */
  readonly plan: Plan;
  readonly stock: Stock;
  readonly reputation: number;
  /** The orders taken so far this turn. */
  readonly orders: number;
}

/** A number that `opuscoli eval tune` may search, from `min` to `max`. */
export interface Parameter {
  /** The default. */
  readonly value: number;
  readonly min: number;
  readonly max: number;
  /** Only multiples of this are tried. By default, values have three significant digits. */
  readonly step?: number;
  readonly description?: string;
}
export type ParameterValues = Readonly<Record<string, number>>;

/** Pure functions: the same arguments give the same answer. `Belief` is whatever the strategy learns. */
export interface Strategy<Belief = unknown> {
  readonly name: string;
  readonly parameters?: Readonly<Record<string, Parameter>>;
  /** `values` are those in force for `parameters`, to keep in the belief. Without them, the defaults hold. */
  prior(catalog: Catalog, values?: ParameterValues): Belief;
  /** Returns a new belief and leaves the old one as it was. */
  learn(belief: Belief, record: TurnRecord, catalog: Catalog): Belief;
  /** Before the auction. The basket costs no more than the balance. */
  plan(belief: Belief, situation: Situation): Plan;
  /** After the auction or a trade. The menu holds only what `stock` can cook, and may be empty. */
  replan(belief: Belief, situation: Situation, plan: Plan, stock: Stock): Plan;
  /** Asked during service. A closed restaurant cannot reopen in that turn. */
  shouldClose(belief: Belief, service: Service): boolean;
}
