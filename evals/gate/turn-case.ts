import { groupBy } from "es-toolkit";
import { z } from "zod";
import { DECISION_KINDS } from "../../graph/recording/format.ts";
import { refuse } from "../files.ts";
import { tally } from "../replay/diff.ts";
import { readRecording } from "../replay/recording.ts";
import type { UserCode } from "../replay/replay.ts";
import { rerun } from "../replay/rerun.ts";

/** For each kind of decision, what is chosen about each subject. A kind that is left out is not checked. */
export const Decisions = z.partialRecord(z.enum(DECISION_KINDS), z.record(z.string(), z.string()));
export type Decisions = z.infer<typeof Decisions>;

/** What today's code decides, of these kinds, in a turn of a recording. */
export async function decisionsIn(
  recording: string,
  turn: number,
  code: UserCode,
  kinds: readonly (keyof Decisions)[] = DECISION_KINDS,
): Promise<Decisions> {
  const [stretch] = readRecording(recording, refuse);
  const decided = stretch ? await rerun(stretch, await code.strategyFor(stretch.header.strategy), code) : [];
  const chosen = groupBy([...tally(decided.filter((one) => one.turn === turn)).values()], ({ kind }) => kind);
  return Object.fromEntries(
    kinds.map((kind) => [
      kind,
      Object.fromEntries((chosen[kind] ?? []).map(({ subject, choice }) => [subject, choice])),
    ]),
  );
}

/** One line for each subject on which they differ. */
export function departures(expected: Decisions, got: Decisions): string[] {
  return (Object.keys(expected) as (keyof Decisions)[]).flatMap((kind) => {
    const [wanted = {}, chosen = {}] = [expected[kind], got[kind]];
    return Object.keys({ ...wanted, ...chosen })
      .filter((subject) => wanted[subject] !== chosen[subject])
      .map(
        (subject) =>
          `${kind}, ${subject}: expected ${wanted[subject] ?? "none"}, got ${chosen[subject] ?? "none"}`,
      );
  });
}
