import type { Phase } from "../../game/phases.ts";
import type { Meal, PastBid, Restaurant } from "../../game/wire.ts";
import type { Header, Request } from "../../graph/recording/format.ts";
import { storeBids, storeMeals, storeSnapshot } from "../../memory/intel.ts";
import type { GameMemory } from "../../memory/memory.ts";
import type { SnapshotStage } from "../../memory/tables/intel.ts";
import { type Entry, only, type Reply, type Stretch } from "../replay/recording.ts";
import { type PastGame, pastGameFrom } from "./past-game.ts";

const STAGE_IN: Partial<Record<Phase, SnapshotStage>> = {
  speaking: "opening",
  serving: "service",
  stopped: "closing",
};

/** A restart goes on with the same game. A reset, or a second demo in the same folder, starts another. */
function splitIntoGames(stretches: readonly Stretch[]): { header: Header; entries: Entry[] }[] {
  const games: ReturnType<typeof splitIntoGames> = [];
  let [gameId, reached] = [Number.NaN, 0];
  for (const { header, entries } of stretches) {
    const startsOver = (only(entries, "run").find(({ turn }) => turn !== null)?.turn ?? 0) < reached;
    if (startsOver) gameId = Number.NaN;
    for (const entry of entries) {
      if (entry.kind === "tables" && entry.game !== gameId) {
        gameId = entry.game;
        games.push({ header, entries: [] });
      }
      if (entry.kind === "run") reached = entry.turn ?? reached;
      games.at(-1)?.entries.push(entry);
    }
  }
  return games;
}

/** The tables are recorded as each turn starts, so the last turn is only in the server's replies. */
function storeLastTurn(memory: GameMemory, replies: readonly Reply[]): void {
  const { intel_restaurant_snapshots: snapshots, intel_all_bids: bids } = memory.tables;
  for (const { key, value, error, run } of replies) {
    if (error || run.turn === null) continue;
    const { name, args } = JSON.parse(key) as Request;
    const [turnId = run.turn, id = memory.ourId] = Array.isArray(args) ? (args as number[]) : [];
    const stage = run.phase ? STAGE_IN[run.phase] : undefined;
    if (name === "restaurants" && stage && !snapshots.count({ turnId, stage }))
      storeSnapshot(memory, turnId, stage, value as Restaurant[]);
    if (name === "bidHistory" && !bids.count({ turnId })) storeBids(memory, turnId, value as PastBid[]);
    if (name === "meals" && run.phase === "stopped") storeMeals(memory, turnId, id, value as Meal[]);
  }
}

export function gamesInRecording(stretches: readonly Stretch[]): PastGame[] {
  return splitIntoGames(stretches).map(({ header, entries }) => {
    const chunks = only(entries, "tables").flatMap((snapshot) => snapshot.chunks);
    const lastTables = entries.findLastIndex(({ kind }) => kind === "tables");
    const game = pastGameFrom(header, chunks, (memory) =>
      storeLastTurn(memory, only(entries.slice(lastTables), "reply")),
    );
    // A turn that the recording ends in the middle of says too little.
    const last = only(entries, "run").at(-1);
    return {
      ...game,
      turns: game.turns.filter(({ record }) => record.turn !== last?.turn || last.phase === "stopped"),
    };
  });
}
