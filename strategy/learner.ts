import { isEqual } from "es-toolkit";
import type { Catalog } from "../game/catalog.ts";
import type { Strategy, TurnRecord } from "./strategy.ts";

/** Every so many turns the belief is rebuilt from as many, so that it is the same after a restart or in a replay. */
const TURNS_RELEARNED = 12;
export const MOST_TURNS_LEARNED = 2 * TURNS_RELEARNED;

/** The finished turns of one game. */
export interface History {
  /** The numbers of the turns on record before this one, oldest first. */
  turnsBefore(turn: number): readonly number[];
  recordOf(turn: number): TurnRecord;
}

export function historyOf(records: readonly TurnRecord[]): History {
  return {
    turnsBefore: (turn) => records.map((record) => record.turn).filter((past) => past < turn),
    recordOf: (turn) => records.find((record) => record.turn === turn) as TurnRecord,
  };
}

interface Learning {
  readonly turn: number;
  /** The prior, and then the belief after each of `turns`. */
  readonly beliefs: readonly unknown[];
  readonly turns: readonly number[];
  /** The latest turn as it was learned. More of its intel may have come in since. */
  readonly latest?: TurnRecord;
}

/** Gives a strategy's belief as a turn starts, and learns only what is new since it was last asked. */
export type Learner = (catalog: Catalog, turn: number, history: History) => unknown;

export function createLearner(strategy: Pick<Strategy, "prior" | "learn">): Learner {
  // A new game or new recipes bring a new catalog, and so a fresh belief.
  const learnings = new WeakMap<Catalog, Learning>();

  return (catalog, turn, history) => {
    const known = learnings.get(catalog) ?? { turn: null, beliefs: [strategy.prior(catalog)], turns: [] };
    if (known.turn === turn) return known.beliefs.at(-1);
    const firstTurn = turn - (turn % TURNS_RELEARNED) - TURNS_RELEARNED;
    const turns = history.turnsBefore(turn).filter((past) => past >= firstTurn);

    const isLearned = (past: number, index: number): boolean =>
      known.turn !== null &&
      known.turns[index] === past &&
      (past !== known.latest?.turn || isEqual(known.latest, history.recordOf(past)));
    const firstNew = turns.findIndex((past, index) => !isLearned(past, index));
    const kept = firstNew < 0 ? turns.length : firstNew;
    const beliefs = known.beliefs.slice(0, kept + 1);
    const records = turns.slice(kept).map((past) => history.recordOf(past));
    for (const record of records) beliefs.push(strategy.learn(beliefs.at(-1), record, catalog));
    const latest = records.at(-1) ?? (known.turn === null ? undefined : known.latest);
    learnings.set(catalog, { turn, beliefs, turns, latest });
    return beliefs.at(-1);
  };
}
