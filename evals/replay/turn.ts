import type { Database } from "better-sqlite3";
import type { Logger } from "pino";
import { UserError } from "../../game/errors.ts";
import type { Dependencies } from "../../nodes/dependencies.ts";
import type { Message } from "../../nodes/messages.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { nearestAnswers } from "./answers.ts";
import { offlineDependencies, tablesFrom } from "./dependencies.ts";
import { type Moment, only, readRecording, type Warn } from "./recording.ts";

/** One turn of our own recording, to step through. It needs no server and no virtual clock. */
export interface RecordedTurn {
  /** The name of the strategy that played it. */
  readonly strategy: string;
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
    options?: { log: Logger; now(): number },
  ): Dependencies;
}

/** If several games had a turn of that number, it is the latest; of a turn with a restart, it is the part before. */
export function openRecordedTurn(path: string, turn: number, warn: Warn): RecordedTurn {
  const stretches = readRecording(path, warn);
  const startsIt = (moment: Moment): boolean =>
    moment.kind === "run" &&
    moment.heard.some(({ type, data }) => type === "game_started" && data.turn_id === turn);
  const isInIt = (moment: Moment): boolean => moment.kind === "run" && moment.turn === turn;
  const stretch =
    stretches.findLast(({ moments }) => moments.some(startsIt)) ??
    stretches.findLast(({ moments }) => moments.some(isInIt));
  if (!stretch) {
    const turns = stretches.flatMap(({ moments }) => only(moments, "run").flatMap((run) => run.turn ?? []));
    const held = turns.length > 0 ? `turns ${turns[0]} to ${turns.at(-1)}` : "no turn";
    throw new UserError(`${path} has no turn ${turn}. It holds ${held}.`);
  }

  // The tables are stored as each turn's start is heard, so a turn whose start was missed opens from earlier.
  const { header, moments } = stretch;
  const first = moments.some(startsIt) ? moments.findLastIndex(startsIt) : moments.findIndex(isInIt);
  const start = moments.findLastIndex((moment, index) => moment.kind === "tables" && index < first);
  const next = moments.findIndex((moment, index) => moment.kind === "tables" && index > first);
  const snapshots = only(moments.slice(0, start + 1), "tables");
  const gameId = snapshots.at(-1)?.game;
  const chunks = snapshots.filter(({ game }) => game === gameId).flatMap((all) => all.chunks);
  const runs = only(moments.slice(start, next < 0 ? undefined : next), "run");
  const heard = runs.flatMap(({ heard, at }) => heard.map((message) => ({ message, at })));

  return {
    strategy: header.strategy,
    startedAt: runs[0]?.at ?? header.startedAt,
    events: heard.map(({ message }) => message),
    openTables: () => tablesFrom(header, gameId, chunks),
    openDependencies(db, strategy, delivered, options) {
      const answer = nearestAnswers(moments, () => {
        const { turn, phase } = deps.memory.liveState;
        // Just before the next event, by when the reads that this one prompted have been answered.
        return { turn, phase, at: (heard[delivered()]?.at ?? Infinity) - 1 };
      });
      const deps = offlineDependencies(db, header, strategy, answer, options);
      return deps;
    },
  };
}
