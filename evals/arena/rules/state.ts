import type { Catalog } from "../../../game/catalog.ts";
import type { Terms } from "../../../game/offers/terms.ts";
import type { Phase } from "../../../game/phases.ts";
import type { Bid, MenuItem } from "../../../game/tools.ts";
import type { Change } from "../changes/change.ts";
import type { FullExtension } from "../extension.ts";
import type { Contender } from "../rivals/contender.ts";
import type { Switches } from "../switches.ts";
import type { World } from "../world.ts";
import type { Audit } from "./audit.ts";

export interface Setup {
  readonly seed: number | string;
  readonly world: World;
  readonly switches: Switches;
  /** The ids of the outside players. */
  readonly seats: readonly number[];
  /** The rules cook and serve for the seats, perfectly and at once, as far as their stock goes. */
  readonly autoServe: boolean;
  /** How many rivals play a fixed style. */
  readonly rivals: number;
  /** The names of the rivals that play a strategy, besides those. */
  readonly reactingNames: readonly string[];
  readonly firstTurn: number;
  readonly turns: number;
  readonly phaseMs: Readonly<Record<Phase, number>>;
  /** The date of game time 0. */
  readonly epochMs: number;
}

export interface Plate {
  readonly id: number;
  readonly dish: string;
  readonly startedAt: number;
  readonly readyAt: number;
}

export interface Team {
  readonly id: number;
  readonly name: string;
  /** Its place among the rivals, which gives its style; null for a seat. */
  readonly rival: number | null;
  /** A rival that plays a strategy in place of a style, with a kitchen that never fails. */
  readonly reacts: boolean;
  balance: number;
  reputation: number;
  isOpen: boolean;
  menu: readonly MenuItem[];
  bids: readonly Bid[];
  stock: Record<string, number>;
  /** The stock that a perfect cook would have left. */
  unclaimed: Record<string, number>;
  kitchen: Plate[];
  /** In service, for each kind of customer: the pull of each listing, and their sum. */
  pull: readonly { readonly listings: readonly number[]; readonly total: number }[];
  audit: Audit;
  /** Kept for seats only. */
  readonly pastAudits: Audit[];
  /** What extensions keep about a seat. */
  notes?: Record<string, number>;
}

export interface Customer {
  readonly id: number;
  readonly name: string;
  readonly intolerance: string;
}

export interface Order {
  readonly id: number;
  readonly turn: number;
  readonly restaurantId: number;
  readonly customer: Customer;
  readonly request: string;
  /** The right answer. */
  readonly dish: string;
  readonly at: number;
  status: "waiting" | "served" | "cancelled";
  servedDish: string | null;
}

export interface BidRow extends Bid {
  readonly id: number;
  readonly turn: number;
  readonly restaurantId: number;
  readonly won: number;
  readonly status: string;
}

export interface Entry extends Terms {
  readonly id: number;
  readonly owner: number;
  readonly at: number;
  status: "open" | "closed" | "cancelled";
}

/** A rival's offer to a seat. `listed` is what will really appear, if anything. */
export interface Offer {
  readonly from: number;
  readonly to: number;
  readonly stated: Terms;
  readonly listed: Terms | null;
}

/** A customer's own draws, each in [0, 1), made before anyone's menu is known. */
export type Dice = Readonly<
  Record<"kind" | "team" | "dish" | "person" | "form" | "tells" | "free" | "unsafe" | "luck", number>
>;

export type Happening =
  | { readonly kind: "phase"; readonly phase: Phase }
  | { readonly kind: "change"; readonly index: number; readonly to: "active" | "lifted" }
  | { readonly kind: "restart" }
  | { readonly kind: "arrival"; readonly dice: Dice }
  | { readonly kind: "shutting"; readonly restaurantId: number }
  | { readonly kind: "plate"; readonly restaurantId: number; readonly dish: string }
  | { readonly kind: "impatience"; readonly orderId: number }
  | { readonly kind: "message"; readonly from: number; readonly to: number; readonly text: string }
  | { readonly kind: "broadcast"; readonly from: number; readonly to: number; readonly text: string }
  | { readonly kind: "listing"; readonly from: number; readonly terms: Terms }
  | { readonly kind: "shopping"; readonly entryId: number };

export interface WireEvent {
  readonly type: string;
  readonly data: unknown;
}

export interface Delivery {
  readonly seat: number;
  readonly event: WireEvent;
}

/** Plain data with no shared references: it survives `structuredClone` and JSON. */
export interface GameState {
  readonly setup: Setup;
  /** Game time, in milliseconds. */
  now: number;
  /** `firstTurn - 1` until the game starts. */
  turn: number;
  /** How many turn ids have been left out. */
  skipped: number;
  phase: Phase;
  isOver: boolean;
  lastId: number;
  /** Soonest first. */
  queue: { readonly at: number; readonly what: Happening }[];
  outbox: Delivery[];
  readonly teams: Team[];
  readonly customers: readonly Customer[];
  orders: Order[];
  bidRows: BidRow[];
  readonly entries: Entry[];
  /** Offers that wait for the seat's reply. */
  offers: Offer[];
  /** They outlast a reset. */
  readonly changes: Change[];
}

/** The rules change `state` in place. To restore a snapshot, assign it. */
export interface Game {
  /** Only a change to the recipes replaces it. */
  catalog: Catalog;
  state: GameState;
  /** What their strategies have learned is no part of `state`. */
  readonly contenders: Contender[];
  readonly extensions: readonly FullExtension[];
}
