import type { Phase } from "../game/phases.ts";
import { STARTING_BALANCE, STARTING_REPUTATION } from "../game/rules.ts";
import type { Stock } from "../game/stock.ts";
import type { MenuItem } from "../game/tools.ts";
import type { Progress } from "../strategy/rule-search/search.ts";
import type { Rival } from "../strategy/strategy.ts";
import type { Tables } from "./tables/tables.ts";

/** What the lanes share. Every change is written through, so that a restart finds it again. */
export interface LiveValues {
  readonly turn: number | null;
  readonly phase: Phase | null;
  /** When the server announced the phase; null if we worked it out. */
  readonly announcedAt: number | null;
  /** What a gap in the events has left unknown. `gap` counts the gaps, so that a late answer can be told. */
  readonly needsResync: { readonly gap: number; readonly turn: boolean; readonly phase: boolean };
  /** The turn that the last search found. It may have ended meanwhile, but the next search starts there. */
  readonly turnFound: number | null;
  /** A gap has come since the balances were last held against our books. */
  readonly mayBeAnotherGame: boolean;
  /** The last time that we heard one turn follow another with ids left out between them. */
  readonly skipped: { readonly from: number; readonly to: number } | null;
  /** Whether events have gone missing from a stream that never dropped. */
  readonly losesEvents: boolean;
  /** The last phase that the server announced was none of the five. `phase` is then the one that it is most like. */
  readonly isInUnknownPhase: boolean;
  /** How long each phase last lasted. */
  readonly phaseMs: Partial<Record<Phase, number>>;
  readonly balance: number;
  readonly reputation: number;
  readonly isOpen: boolean;
  /** The menu that the server holds. */
  readonly menu: readonly MenuItem[];
  /** What is free to cook: a plate takes its ingredients as it is fired. */
  readonly stock: Stock;
  /** Plates that the server listed before service, which are an earlier turn's. */
  readonly stalePlates: readonly string[];
  readonly rivals: readonly Rival[];
  /** In this turn, by tool: the searches for a rule that found nothing since it last took our list, and the last one's phase. */
  readonly failedSearchesOf: Readonly<Record<string, { count: number; phase: Phase | null } | undefined>>;
  /** By tool: a search for a rule that was stopped, and goes on at the next refusal. */
  readonly stoppedSearchOf: Readonly<Record<string, Progress | undefined>>;
  /** Whether the learned limits have been tested in this turn. */
  readonly hasRetested: boolean;
  /** For the dashboard: whether the event stream was up at that time. */
  readonly connection: { readonly isUp: boolean; readonly at: number };
  /** The time between heartbeats, so that silence is noticed as quickly after a restart. */
  readonly heartbeatMs: number | null;
}

const EMPTY: LiveValues = {
  turn: null,
  phase: null,
  announcedAt: null,
  needsResync: { gap: 0, turn: true, phase: true },
  turnFound: null,
  mayBeAnotherGame: false,
  skipped: null,
  losesEvents: false,
  isInUnknownPhase: false,
  phaseMs: {},
  balance: STARTING_BALANCE,
  reputation: STARTING_REPUTATION,
  isOpen: false,
  menu: [],
  stock: {},
  stalePlates: [],
  rivals: [],
  failedSearchesOf: {},
  stoppedSearchOf: {},
  hasRetested: false,
  connection: { isUp: false, at: 0 },
  heartbeatMs: null,
};

export interface LiveState extends LiveValues {
  /** The stock and the balance change only through `Holdings`. */
  set(change: Partial<Omit<LiveValues, "stock" | "balance">>): void;
}

export function loadLiveState(tables: Tables): LiveState {
  function set(change: Partial<LiveValues>): void {
    Object.assign(liveState, change);
    tables.board.putAll(Object.entries(change).map(([key, value]) => ({ key, value })));
  }
  const stored = Object.fromEntries(tables.board.find().map(({ key, value }) => [key, value]));
  const liveState: LiveState = { ...EMPTY, ...stored, set };
  return liveState;
}
