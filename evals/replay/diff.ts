import { sortBy } from "es-toolkit";
import { DECISION_KINDS, type Decision } from "../../graph/recording/format.ts";

/** All that was chosen about one subject in one turn. */
export interface Chosen extends Omit<Decision, "choices"> {
  readonly subject: string;
  readonly choice: string;
}

export interface Difference extends Omit<Chosen, "choice"> {
  /** Null where that side chose nothing. */
  readonly recorded: string | null;
  readonly replayed: string | null;
}

/** When, how often and in which order something was chosen are left out. */
export function tally(decisions: readonly Decision[]): Map<string, Chosen> {
  const all = new Map<string, Omit<Chosen, "choice"> & { choices: Set<string> }>();
  for (const { game, turn, kind, choices } of decisions) {
    for (const [subject, choice] of Object.entries(choices)) {
      const key = `${game}/${turn}/${kind}/${subject}`;
      all.set(key, {
        game,
        turn,
        kind,
        subject,
        choices: (all.get(key)?.choices ?? new Set<string>()).add(choice),
      });
    }
  }
  return new Map(
    [...all].map(([key, { choices, ...about }]) => [
      key,
      { ...about, choice: [...choices].sort().join(" and ") },
    ]),
  );
}

export function compare(
  recorded: ReadonlyMap<string, Chosen>,
  replayed: ReadonlyMap<string, Chosen>,
): Difference[] {
  const differences = [...new Map([...recorded, ...replayed])]
    .map(([key, { game, turn, kind, subject }]) => ({
      game,
      turn,
      kind,
      subject,
      recorded: recorded.get(key)?.choice ?? null,
      replayed: replayed.get(key)?.choice ?? null,
    }))
    .filter((sides) => sides.recorded !== sides.replayed);
  return sortBy(differences, [({ kind }) => DECISION_KINDS.indexOf(kind)]);
}
