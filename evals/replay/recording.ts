import { z } from "zod";
import { UserError } from "../../game/errors.ts";
import { Decision, Header, Line, type LineOf, Request, type Result } from "../../graph/recording/format.ts";
import { Chunk } from "../../graph/recording/snapshot.ts";
import { type RowOf, TABLE_SCHEMAS } from "../../memory/tables/tables.ts";
import { Message } from "../../nodes/messages.ts";
import { checked, jsonLinesOf } from "../files.ts";
import { Format1Messages, upgradeChunk } from "./format-1.ts";
import { keyOf } from "./key.ts";
import { recordingFiles } from "./recording-files.ts";

export type Warn = (message: string) => void;

/** Release 0.1.0 recorded no reason. */
const ModelCallRow = TABLE_SCHEMAS.model_calls.extend({ reason: z.string().nullable().default(null) });

export interface RecordedRun extends Pick<LineOf<"run">, "kind" | "at" | "turn" | "phase"> {
  readonly events: readonly Message[];
  /** Those of them that the server sent. */
  readonly heard: readonly Message[];
  readonly steps: Step[];
  readonly replies: Reply[];
  /** Absent if the player was killed before the run ended. */
  end?: { followUps: Message[]; decisions: Decision[]; results: Result[] };
}

interface Step {
  readonly kind: "step";
  /** Format 1 has none, so its steps start as soon as they can. */
  readonly name?: string;
  readonly at: number;
}

export interface Reply extends Pick<LineOf<"reply">, "kind" | "at" | "error"> {
  /** Of the request. */
  readonly key: string;
  readonly run: RecordedRun;
  readonly value: unknown;
  /** The system message, if it was a question to a model and the recording is not in format 1. */
  readonly prompt: string | undefined;
  readonly modelCalls: readonly RowOf<"model_calls">[];
}

export interface Snapshot extends Pick<LineOf<"tables">, "kind" | "at" | "game"> {
  readonly chunks: readonly Chunk[];
}

export type Entry = RecordedRun | Step | Reply | Snapshot;

/** An unbroken stretch of one run of the player, which starts with its tables. Times count from 1970. */
export interface Stretch {
  header: Header;
  readonly entries: Entry[];
}

export function readRecording(path: string, warn: Warn): Stretch[] {
  const stretches: Stretch[] = [];
  const runs = new Map<number, RecordedRun>();
  for (const file of recordingFiles(path, warn)) {
    const resolve = createResolver(runs);
    let stretch: Stretch | undefined;
    for (const { json, where } of jsonLinesOf(file, warn)) {
      if (!stretch && !Header.pick({ format: true }).safeParse(json).success) {
        throw new UserError(`${where}: not the header of a recording. Give a file that Opuscoli recorded.`);
      }
      const line = checked(Line, json, where);
      if (line.kind === "header") {
        const last = stretches.at(-1);
        const goesOn = last?.header.startedAt === line.startedAt && last.header.part === line.part - 1;
        stretch = goesOn ? Object.assign(last, { header: line }) : { header: line, entries: [] };
        if (!goesOn) runs.clear();
        if (!goesOn) stretches.push(stretch);
      } else if (stretch) {
        if (line.kind === "run" && stretch.entries.length === 0)
          throw new UserError(`${where}: the line with the tables is missing before it. Restore it.`);
        const entry = resolve(line, stretch.header, where);
        if (entry) stretch.entries.push(entry);
      }
    }
  }
  const played = stretches.filter(({ entries }) => entries.length > 1);
  if (played.length > 0) return played;
  throw new UserError(`${path} holds no recorded play. Give the recordings folder in OPUSCOLI_DATA_DIR.`);
}

const TodaysMessages: z.ZodType<Message[]> = Message.transform((message) => [message]);

type Resolver = (line: Exclude<Line, Header>, header: Header, where: string) => Entry | undefined;

/** Puts one file's values back in place of their numbers. */
function createResolver(runs: Map<number, RecordedRun>): Resolver {
  const values = new Map<number, { value: unknown; where: string }>();
  return (line, { startedAt, version }, where) => {
    if (line.kind === "value") return void values.set(line.id, { value: line.value, where });
    function all<Value>(schema: z.ZodType<Value>, ids: readonly number[] = []): Value[] {
      return ids.map((id) => {
        const stored = values.get(id);
        if (!stored)
          throw new UserError(`${where}: the line with value ${id} is missing before it. Restore it.`);
        return checked(schema, stored.value, stored.where);
      });
    }
    const at = startedAt + line.at;
    const Messages = version === 1 ? Format1Messages : TodaysMessages;
    if (line.kind === "tables") {
      const chunks = all(Chunk, line.chunks);
      return { ...line, at, chunks: version === 1 ? chunks.map(upgradeChunk) : chunks };
    }
    if (line.kind === "run") {
      const events = all(Messages, line.events);
      const heard = events.filter((_, index) => line.heard?.includes(index)).flat();
      runs.set(line.run, { ...line, at, events: events.flat(), heard, steps: [], replies: [] });
      return runs.get(line.run);
    }

    // A run that began in a file that has been pruned is left out.
    const run = runs.get(line.run);
    if (!run) return undefined;
    if (line.kind === "done") {
      const { followUps, decisions, results = [] } = line;
      run.end = { followUps: all(Messages, followUps).flat(), decisions: all(Decision, decisions), results };
      return undefined;
    }
    if (line.kind === "step") {
      run.steps.push({ kind: "step", at, name: line.name });
      return run.steps.at(-1);
    }
    const rows = all(z.unknown(), [line.value ?? []].flat());
    run.replies.push({
      ...line,
      at,
      run,
      key: keyOf(all(Request, [line.request])[0]),
      value: Array.isArray(line.value) ? rows : rows[0],
      prompt: all(z.string(), line.question?.slice(0, 1))[0],
      modelCalls: all(ModelCallRow, line.modelCalls),
    });
    return run.replies.at(-1);
  };
}

export function only<Kind extends Entry["kind"]>(
  entries: readonly Entry[],
  kind: Kind,
): Extract<Entry, { kind: Kind }>[] {
  return entries.filter((entry): entry is Extract<Entry, { kind: Kind }> => entry.kind === kind);
}
