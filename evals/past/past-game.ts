import { pino } from "pino";
import type { Catalog } from "../../game/catalog.ts";
import { STARTING_BALANCE, TURN_GRANT } from "../../game/rules.ts";
import { type Chunk, restoreSnapshot } from "../../graph/recording/snapshot.ts";
import { openDatabase } from "../../memory/database.ts";
import { recordedTurns, turnRecord } from "../../memory/history.ts";
import { type GameMemory, openMemory } from "../../memory/memory.ts";
import type { Rival, TurnRecord } from "../../strategy/strategy.ts";

export interface PastTurn {
  readonly record: TurnRecord;
  /** Our balance and the rivals as the turn opened, as far as they are known. */
  readonly balance: number;
  readonly rivals: readonly Rival[];
}

/** A game that was played, in the form that a strategy sees and learns from. */
export interface PastGame {
  readonly catalog: Catalog;
  /** What the strategy's dice were seeded with. */
  readonly seed: number;
  /** Those whose service was seen, oldest first. */
  readonly turns: readonly PastTurn[];
}

function turnsIn({ tables, ourId }: GameMemory): PastTurn[] {
  const snapshots = tables.intel_restaurant_snapshots;
  const records = recordedTurns(tables, ourId, Infinity, snapshots.count()).map((turn) =>
    turnRecord(tables, ourId, turn),
  );
  let balances = new Map<number, number>();
  return records.map((record, index) => {
    const turnId = record.turn;
    const opening = new Map(
      snapshots.find({ turnId, stage: "opening" }).map((row) => [row.restaurantId, row]),
    );
    const balanceOf = (id: number): number =>
      opening.get(id)?.balance ?? (balances.get(id) ?? STARTING_BALANCE) + TURN_GRANT;
    const rivals = record.restaurants
      .filter(({ id }) => id !== ourId)
      .map(({ id, reputation }) => ({
        id,
        balance: balanceOf(id),
        reputation,
        isOpen: opening.get(id)?.isOpen ?? false,
        menu: records[index - 1]?.restaurants.find((before) => before.id === id)?.menu ?? [],
      }));
    const turn = { record, balance: balanceOf(ourId), rivals };
    const closing = snapshots.find({ turnId, stage: "closing" });
    balances = new Map([...balances, ...closing.map((row) => [row.restaurantId, row.balance] as const)]);
    return turn;
  });
}

/** Reads a game from tables in memory, which hold `chunks` and whatever `fill` adds. */
export function pastGameFrom(
  { restaurantId, seed }: { restaurantId: number; seed: number },
  chunks: readonly Chunk[],
  fill: (memory: GameMemory) => void,
): PastGame {
  const db = openDatabase(":memory:");
  const open = (): GameMemory =>
    openMemory(db, { server: "past", restaurantId }, pino({ level: "silent" })).game;
  restoreSnapshot(open().tables, chunks);
  // Opened again, so that it loads the recipes.
  const memory = open();
  fill(memory);
  const game = { catalog: memory.catalog, seed, turns: turnsIn(memory) };
  db.close();
  return game;
}
