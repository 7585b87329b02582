import type { Database } from "better-sqlite3";
import { UserError } from "../../game/errors.ts";
import type { Dependencies } from "../../nodes/dependencies.ts";
import type { Message } from "../../nodes/messages.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { nearestAnswers } from "./answers.ts";
import { type OfflineOptions, offlineDependencies, tablesFrom } from "./dependencies.ts";
import { type Entry, only, readRecording, type Snapshot, type Stretch, type Warn } from "./recording.ts";
import { type OpenedTurn, openSavedTurn } from "./saved/open.ts";
import { isSavedGame, readSavedGame } from "./saved/read.ts";
import { swapsIn } from "./swaps.ts";

/** One turn of our own recording or of a team's saved replies, to step through. It needs no server and no virtual clock. */
export interface RecordedTurn {
  /** The name of the strategy that played it, if we did. */
  readonly strategy?: string;
  /** What standing orders put in its place. */
  readonly swaps?: readonly string[];
  readonly startedAt: number;
  /** What the server sent, in order, as the graph's messages. */
  readonly events: readonly Message[];
  /** A fresh in-memory copy of the tables as they stood before the first event. */
  openTables(): Database;
  /**
   * Dependencies on those tables, or on a later copy of them. Reads get what the server showed once `delivered()`
   * of the events had come, and calls are taken to succeed.
   */
  openDependencies(
    db: Database,
    strategy: Strategy,
    delivered: () => number,
    options?: OfflineOptions,
  ): Dependencies;
}

export interface TurnSource {
  readonly path: string;
  readonly turn: number;
  /** By default, the latest game that had a turn of that number. */
  readonly game?: number | undefined;
  /** For saved replies that lack them. */
  readonly recipes?: string | undefined;
}

export function openRecordedTurn(source: TurnSource, warn: Warn): RecordedTurn {
  return isSavedGame(source.path) ? findSavedTurn(source, warn) : openOwnTurn(source, warn);
}

export function findSavedTurn(source: TurnSource, warn: Warn): OpenedTurn {
  const all = readSavedGame(source.path, warn, source.recipes);
  const inGame = all.turns.filter(({ game }) => game === (source.game ?? game));
  const saved = inGame.findLast(({ turn }) => turn === source.turn);
  if (!saved)
    throw noSuchTurn(
      source,
      inGame.map(({ turn }) => turn),
    );
  return openSavedTurn(all, saved);
}

function noSuchTurn({ path, turn, game }: TurnSource, turns: readonly number[]): UserError {
  const held = turns.length > 0 ? `turns ${turns[0]} to ${turns.at(-1)}` : "no turn";
  return new UserError(`${game ? `Game ${game} in ` : ""}${path} has no turn ${turn}. It holds ${held}.`);
}

/** The entries from the tables that a turn starts with up to the next ones. Of a turn with a restart, the part before. */
export function findOwnTurn(source: TurnSource, warn: Warn): { whole: Stretch; own: Stretch } {
  const { path, turn } = source;
  const stretches = readRecording(path, warn).map((stretch) => onlyGame(stretch, source.game));
  const startsIt = (entry: Entry): boolean =>
    entry.kind === "run" &&
    entry.heard.some(({ type, data }) => type === "game_started" && data.turn_id === turn);
  const isInIt = (entry: Entry): boolean => entry.kind === "run" && entry.turn === turn;
  const stretch =
    stretches.findLast(({ entries }) => entries.some(startsIt)) ??
    stretches.findLast(({ entries }) => entries.some(isInIt));
  if (!stretch) {
    throw noSuchTurn(
      source,
      stretches.flatMap(({ entries }) => only(entries, "run").flatMap((run) => run.turn ?? [])),
    );
  }

  // The tables are stored as each turn's start is heard, so a turn whose start was missed opens from earlier.
  const { header, entries } = stretch;
  const first = entries.some(startsIt) ? entries.findLastIndex(startsIt) : entries.findIndex(isInIt);
  const start = entries.findLastIndex((entry, index) => entry.kind === "tables" && index < first);
  const next = entries.findIndex((entry, index) => entry.kind === "tables" && index > first);
  const snapshots = only(entries.slice(0, start + 1), "tables");
  const gameId = snapshots.at(-1)?.game;
  const chunks = snapshots.filter(({ game }) => game === gameId).flatMap((all) => all.chunks);
  const tables: Snapshot = { kind: "tables", at: snapshots.at(-1)?.at ?? 0, game: gameId ?? 1, chunks };
  return {
    whole: stretch,
    own: { header, entries: [tables, ...entries.slice(start + 1, next < 0 ? undefined : next)] },
  };
}

function onlyGame({ header, entries }: Stretch, wanted: number | undefined): Stretch {
  let game: number | undefined;
  const isIn = (entry: Entry): boolean => {
    if (entry.kind === "tables") game = entry.game;
    return game === (wanted ?? game);
  };
  return { header, entries: entries.filter(isIn) };
}

function openOwnTurn(source: TurnSource, warn: Warn): RecordedTurn {
  const { whole, own } = findOwnTurn(source, warn);
  const { header, entries } = whole;
  const [[tables], runs] = [only(own.entries, "tables"), only(own.entries, "run")];
  const heard = runs.flatMap(({ heard, at }) => heard.map((message) => ({ message, at })));

  return {
    strategy: header.strategy,
    swaps: swapsIn(own.entries.filter((entry) => entry.kind !== "run" || entry.phase !== "stopped")),
    startedAt: runs[0]?.at ?? header.startedAt,
    events: heard.map(({ message }) => message),
    openTables: () => tablesFrom(header, tables?.game, tables?.chunks),
    openDependencies(db, strategy, delivered, options) {
      const answer = nearestAnswers(entries, () => {
        const { turn, phase } = deps.memory.liveState;
        // Just before the next event, by when the reads that this one prompted have been answered.
        return { turn, phase, at: (heard[delivered()]?.at ?? Infinity) - 1 };
      });
      const deps = offlineDependencies(db, header, strategy, answer, options);
      return deps;
    },
  };
}
