import type { Logger } from "pino";
import { openDatabase } from "../../memory/database.ts";
import { listGames } from "../../memory/games.ts";
import { loadLiveState } from "../../memory/live-state.ts";
import { createTables } from "../../memory/tables/tables.ts";
import { throttleLog } from "../../memory/throttle-log.ts";
import { createArchive, type StoredGame } from "../memory/archive.ts";
import type { WatchedGame } from "./alert.ts";

/** A game that another process plays, as its tables show it now. */
export function watchedGame({ tables, restaurantId }: StoredGame): WatchedGame {
  const liveState = loadLiveState(tables);
  const [ledger] = tables.turn_books.find({ turnId: liveState.turn ?? -1 });
  return { ourId: restaurantId, tables, liveState, ledger, catalog: { recipes: tables.recipes.find() } };
}

/** For `play --via`, whose LangGraph server holds the memory. Undefined if that server stores it elsewhere. */
export function followLatestGame(path: string, log: Logger): (() => WatchedGame) | undefined {
  const [first] = createArchive(path).games();
  if (!first) return undefined;
  const db = openDatabase(path);
  const onFailedWrite = throttleLog((err: Error) => log.warn({ err }, "cannot store the stream's state"));
  let game = { ...first, tables: createTables(db, first.gameId, onFailedWrite) };
  return () => {
    const [latest = game] = listGames(db);
    if (latest.gameId !== game.gameId) {
      // The server began the new game without knowing whether our stream is up.
      const { connection } = loadLiveState(game.tables);
      game = { ...latest, tables: createTables(db, latest.gameId, onFailedWrite) };
      loadLiveState(game.tables).set({ connection });
    }
    return watchedGame(game);
  };
}
