import type { Database } from "better-sqlite3";

export interface GameRow {
  readonly gameId: number;
  readonly server: string;
  readonly restaurantId: number;
  readonly timestamp: number;
}

/** Newest first. */
export function listGames(db: Database): GameRow[] {
  return db
    .prepare<[], GameRow>(
      "SELECT game_id AS gameId, server, restaurant_id AS restaurantId, timestamp FROM games ORDER BY 1 DESC",
    )
    .all();
}

export function addGame(db: Database, game: GameRow): void {
  db.prepare("INSERT INTO games VALUES (@gameId, @server, @restaurantId, @timestamp)").run(game);
}
