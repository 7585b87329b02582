import type { Database } from "better-sqlite3";
import { UserError } from "../../game/errors.ts";
import type { StandingOrders } from "../../game/standing-orders.ts";
import { databaseExists, openDatabase, openForReading } from "../../memory/database.ts";
import { type GameRow, listGames } from "../../memory/games.ts";
import { viewInCurrentFormat } from "../../memory/older-formats.ts";
import { standingOrdersIn } from "../../memory/standing-orders.ts";
import { createTables, type Tables } from "../../memory/tables/tables.ts";

export interface StoredGame extends GameRow {
  readonly tables: Tables;
}

/** A player's memory, seen from another process. With no `gameId`, the game is the latest. */
export interface Archive {
  readonly path: string;
  /** Newest first, and none until a player has started one. */
  games(): GameRow[];
  /** As last set, though no player may have taken them up yet. */
  standingOrders(): StandingOrders;
  /** `use` sees one moment of the game, whatever the player writes meanwhile. */
  read<Result>(gameId: number | undefined, use: (game: StoredGame) => Result): Result;
  write<Result>(gameId: number | undefined, use: (game: StoredGame) => Result): Result;
  /** For a long read in parts. The file stays open until the last part is taken, or the rest is refused. */
  scan<Part>(gameId: number, parts: (game: StoredGame) => Iterable<Part>): Generator<Part>;
}

/** The file is opened for each use, so it may appear, or be replaced, at any time, and no lock is kept. */
export function createArchive(path: string): Archive {
  function games(): GameRow[] {
    if (!databaseExists(path)) return [];
    // A player that is starting has made the file, but not yet its tables.
    return using(openForReading(path), (db) =>
      db.pragma("user_version", { simple: true }) ? listGames(db) : [],
    );
  }

  function find(gameId: number | undefined): GameRow {
    const all = games();
    const game = all.find((row) => gameId === undefined || row.gameId === gameId);
    if (game) return game;
    throw new UserError(
      all[0]
        ? `There is no game ${gameId} in ${path}. The games are numbered 1 to ${all[0].gameId}.`
        : `There is no game in ${path} yet. Play one first, or set OPUSCOLI_DATA_DIR.`,
    );
  }

  return {
    path,
    games,
    standingOrders: () => standingOrdersIn(path),
    read(gameId, use) {
      const game = find(gameId);
      return using(openReadOnly(path), (db) => use(storedIn(db, game)));
    },
    write(gameId, use) {
      const game = find(gameId);
      return using(openDatabase(path), (db) => {
        const stored = storedIn(db, game);
        return stored.tables.atomically(() => use(stored));
      });
    },
    *scan(gameId, parts) {
      const game = find(gameId);
      // A paused download must not hold its snapshot, or the player's log could not be folded meanwhile.
      const db = openReadOnly(path).exec("COMMIT");
      try {
        yield* parts(storedIn(db, game));
      } finally {
        db.close();
      }
    },
  };
}

function openReadOnly(path: string): Database {
  return viewInCurrentFormat(openForReading(path));
}

function storedIn(db: Database, game: GameRow): StoredGame {
  const tables = createTables(db, game.gameId, (error) => {
    throw error;
  });
  return { ...game, tables };
}

function using<Result>(db: Database, use: (db: Database) => Result): Result {
  try {
    return use(db);
  } finally {
    db.close();
  }
}
