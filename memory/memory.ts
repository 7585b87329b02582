import { setMaxListeners } from "node:events";
import type { Database } from "better-sqlite3";
import { isEqual, omit } from "es-toolkit";
import type { Logger } from "pino";
import { type Catalog, createCatalog } from "../game/catalog.ts";
import { createOfferReader, type OfferReader } from "../game/offers/reader.ts";
import { createOrderReader, type OrderReader } from "../game/orders/reader.ts";
import type { Phase } from "../game/phases.ts";
import type { Recipe } from "../game/wire.ts";
import { type Clock, systemClock } from "./clock.ts";
import { neverWaitForLocks } from "./database.ts";
import { addGame, type GameRow, listGames } from "./games.ts";
import { createHoldings, type Holdings } from "./holdings.ts";
import { type Journal, loadJournal } from "./journal.ts";
import { type GameLimits, loadLimits } from "./limits.ts";
import { type LiveState, loadLiveState } from "./live-state.ts";
import { loadMail, type Mail } from "./mail.ts";
import { loadMarket, type Market } from "./market.ts";
import { createNotify, type Notify } from "./notices.ts";
import { loadService, type ServiceState } from "./service.ts";
import type { Ledger } from "./tables/operating.ts";
import { createTables, type Tables } from "./tables/tables.ts";
import type { Deal, MarketCall } from "./tables/trading.ts";
import { throttleLog } from "./throttle-log.ts";

/** One game: its tables, and the live state that is written through to them. */
export interface GameMemory {
  readonly gameId: number;
  readonly ourId: number;
  /** The turn that an earlier process had reached when this one took the game over. */
  readonly resumedFrom: number | null;
  readonly tables: Tables;
  readonly liveState: LiveState;
  readonly holdings: Holdings;
  readonly catalog: Catalog;
  readonly reader: OrderReader;
  readonly readOffer: OfferReader;
  readonly market: Market;
  /** This turn's, like the three below. */
  readonly service: ServiceState;
  readonly marketCalls: Journal<MarketCall>;
  readonly deals: Journal<Deal>;
  readonly mail: Mail;
  /** This turn's, once it is planned. */
  readonly ledger: Ledger | undefined;
  /** Aborts when the phase ends. */
  readonly phaseSignal: AbortSignal;
  readonly notify: Notify;
  readonly limits: GameLimits;
  /** The time by the player's clock, which stamps each row. */
  readonly now: Clock["now"];
  serviceOf(turn: number): ServiceState;
  setRecipes(recipes: readonly Recipe[]): void;
  openLedger(ledger: Ledger): void;
  updateLedger(change: Partial<Ledger>): void;
  /** Moves the clock. A new turn starts with no stock, no tickets and a closed door. */
  enter(turn: number | null, phase: Phase | null): void;
  /** Ends all waiting and retrying, as the end of a phase does. */
  stop(): void;
}

export interface Memory {
  readonly game: GameMemory;
  /** Leaves the current game's rows as they are, and starts another. */
  startNewGame(): void;
}

type Seat = Pick<GameRow, "server" | "restaurantId">;

/** Resumes the latest game if it was played from this seat, and starts a new one if not. */
export function openMemory(db: Database, seat: Seat, log: Logger, { now } = systemClock()): Memory {
  neverWaitForLocks(db);
  const onFailedWrite = throttleLog((err: Error) =>
    log.error({ err }, "cannot store to memory now; play goes on"),
  );

  function start(gameId: number): GameMemory {
    const tables = createTables(db, gameId, onFailedWrite);
    const row = { gameId, ...seat, timestamp: Date.now() };
    tables.write({ table: "games", rows: 1, apply: () => addGame(db, row) });
    return loadGame(gameId, seat.restaurantId, tables, log, now);
  }

  const [latest] = listGames(db);
  let game =
    latest?.server === seat.server && latest.restaurantId === seat.restaurantId
      ? loadGame(latest.gameId, seat.restaurantId, createTables(db, latest.gameId, onFailedWrite), log, now)
      : start((latest?.gameId ?? 0) + 1);
  return {
    get game() {
      return game;
    },
    startNewGame() {
      const old = game;
      old.liveState.set({ phase: "stopped" });
      old.stop();
      game = start(old.gameId + 1);
      game.liveState.set({ phaseMs: old.liveState.phaseMs, connection: old.liveState.connection });
      game.limits.set({ orders: old.limits.orders });
    },
  };
}

function createPhaseEnd(): AbortController {
  const controller = new AbortController();
  // Every read and model call under way listens to it.
  setMaxListeners(0, controller.signal);
  return controller;
}

function loadGame(gameId: number, ourId: number, tables: Tables, log: Logger, now: Clock["now"]): GameMemory {
  const liveState = loadLiveState(tables);
  const holdings = createHoldings(liveState);
  // The machine's clock was set back since this was stored, so it no longer tells how long the phase has run.
  if ((liveState.announcedAt ?? 0) > now()) liveState.set({ announcedAt: null });
  let phaseEnd = createPhaseEnd();

  function cookbook(recipes: readonly Recipe[]): Pick<GameMemory, "catalog" | "reader" | "readOffer"> {
    const catalog = createCatalog(recipes);
    return { catalog, reader: createOrderReader(catalog), readOffer: createOfferReader(catalog.ingredients) };
  }

  function turnState(
    turn: number | null,
  ): Pick<GameMemory, "service" | "ledger" | "marketCalls" | "deals" | "mail"> {
    const turnId = turn ?? -1;
    return {
      service: loadService(tables, turnId, now),
      ledger: tables.turn_books.find({ turnId })[0],
      marketCalls: loadJournal(tables.market_calls, turnId, now),
      deals: loadJournal(tables.deals, turnId, now),
      mail: loadMail(tables, turnId, now),
    };
  }

  const game: GameMemory = {
    gameId,
    ourId,
    resumedFrom: liveState.turn,
    tables,
    liveState,
    holdings,
    now,
    notify: createNotify(tables, liveState, log),
    limits: loadLimits(tables, () => liveState.turn ?? 0),
    market: loadMarket(tables),
    ...cookbook(tables.recipes.find({}, { orderBy: "position" }).map((row) => omit(row, ["position"]))),
    ...turnState(liveState.turn),
    get phaseSignal() {
      return phaseEnd.signal;
    },
    serviceOf: (turn) => (turn === liveState.turn ? game.service : loadService(tables, turn, now)),
    setRecipes(recipes) {
      if (isEqual(recipes, game.catalog.recipes)) return;
      Object.assign(game, cookbook(recipes));
      tables.atomically(() => {
        tables.recipes.remove();
        tables.recipes.putAll(recipes.map((recipe, position) => ({ position, ...recipe })));
      });
    },
    openLedger(ledger) {
      Object.assign(game, { ledger });
      tables.turn_books.put(ledger);
    },
    updateLedger(change) {
      if (game.ledger) game.openLedger({ ...game.ledger, ...change });
    },
    stop: () => phaseEnd.abort(),
    enter(turn, phase) {
      const isNewTurn = turn !== liveState.turn;
      if (!isNewTurn && phase === liveState.phase) return;
      phaseEnd.abort();
      phaseEnd = createPhaseEnd();
      liveState.set({
        turn,
        phase,
        ...(isNewTurn && { isOpen: false, failedSearchesOf: {}, hasRetested: false }),
      });
      if (!isNewTurn) return;
      holdings.recount({});
      Object.assign(game, turnState(turn));
    },
  };
  return game;
}
