import { hash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Logger } from "pino";
import { createRedactor } from "../../game/text.ts";
import { throttleLog } from "../../memory/throttle-log.ts";
import { compressFile } from "./compress.ts";
import type { Header, Line } from "./format.ts";

/** What a killed process can lose. */
const FLUSH_MS = 250;
/** A file is closed at the first turn past this share of the bound, and old files go whole. */
const FILES_IN_BOUND = 8;
/** Or past this size, since a replay holds a whole file in memory. */
const FULL_FILE_BYTES = 25 * 2 ** 20;

/** The names sort by age. */
const RECORDING_NAME = /^\d{8}T\d{9}Z-\d{4,}\.jsonl(?:\.br|\.partial)?$/;

export interface RecordingOptions {
  readonly folder: string;
  /** For the whole folder. */
  readonly maxBytes: number;
  readonly secrets: readonly (string | undefined)[];
}

/** Stores a value unless the file already has it, and gives its number. */
export type Store = (value: unknown) => number;

export interface Tape {
  /** How far the current file is towards its share of the bound. Infinite when there is none to write to. */
  readonly fullness: number;
  startFile(header: Omit<Header, "part">): void;
  /** `compose` runs later, off the caller's path, so what it uses must not change. */
  write(compose: (store: Store) => Line): void;
  flush(): void;
  /** Ends the current file, and resolves once every finished one is compressed. It never rejects. */
  close(): Promise<void>;
}

export function createTape({ folder, maxBytes, secrets }: RecordingOptions, log: Logger): Tape {
  const redact = createRedactor(secrets);
  const warn = throttleLog((err: unknown) => log.warn({ err }, "cannot write the recording; play goes on"));
  const waiting: ((store: Store) => Line)[] = [];
  let file: { name: string; bytes: number; room: number; ids: Map<string, number> } | undefined;
  let part = 0;
  let timer: NodeJS.Timeout | undefined;
  let compressing = Promise.resolve();

  function compose(ids: Map<string, number>): Buffer {
    const lines: string[] = [];
    const store: Store = (value) => {
      const json = JSON.stringify(value);
      // Kept by digest, or the whole file would also stay in memory.
      const digest = hash("sha256", json, "base64");
      const id = ids.get(digest) ?? ids.size;
      if (!ids.has(digest)) lines.push(`{"kind":"value","id":${id},"value":${json}}`);
      ids.set(digest, id);
      return id;
    };
    for (const line of waiting.splice(0)) lines.push(JSON.stringify(line(store)));
    return Buffer.from(redact(`${lines.join("\n")}\n`));
  }

  /** The finished files, oldest first. */
  function finished(): string[] {
    const names = existsSync(folder) ? readdirSync(folder) : [];
    return names.filter((name) => RECORDING_NAME.test(name) && name !== file?.name).sort();
  }

  /** This takes in the files that an earlier player left, by a crash or from a release that did not compress. */
  function compressFinished(): Promise<void> {
    async function compressAll(): Promise<void> {
      for (const name of finished().filter((name) => name.endsWith(".jsonl"))) {
        if (existsSync(join(folder, name))) await compressFile(join(folder, name));
      }
    }
    compressing = compressing
      .then(compressAll)
      .catch((err) => log.warn({ err }, "cannot compress a recording; it stays as it is"));
    return compressing;
  }

  /** Deletes the oldest files until the current one fits, and returns how large it may grow. */
  function makeRoom(bytes: number): number {
    if (bytes > maxBytes) throw new Error("a turn does not fit in RECORDING_MAX_MB");
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    let room = maxBytes;
    let isFull = false;
    for (const name of finished().reverse()) {
      const { size } = statSync(join(folder, name));
      isFull ||= room - size < bytes;
      if (isFull) {
        rmSync(join(folder, name));
        log.warn({ file: name }, "dropped the oldest recording, to stay under RECORDING_MAX_MB");
      } else room -= size;
    }
    return room;
  }

  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    if (!file || waiting.length === 0) return;
    try {
      const bytes = compose(file.ids);
      file.bytes += bytes.length;
      if (file.bytes > file.room) file.room = makeRoom(file.bytes);
      appendFileSync(join(folder, file.name), bytes);
    } catch (error) {
      // A file with a hole would replay falsely, so it ends here, and the next turn starts another.
      file = undefined;
      warn(error);
    }
  }

  function write(line: (store: Store) => Line): void {
    if (!file) return;
    waiting.push(line);
    timer ??= setTimeout(flush, FLUSH_MS).unref();
  }

  return {
    get fullness() {
      return file ? file.bytes / Math.min(maxBytes / FILES_IN_BOUND, FULL_FILE_BYTES) : Infinity;
    },
    startFile(header) {
      flush();
      const stamp = new Date(header.startedAt).toISOString().replace(/[-:.]/g, "");
      const line = { ...header, part: ++part };
      file = { name: `${stamp}-${String(part).padStart(4, "0")}.jsonl`, bytes: 0, room: 0, ids: new Map() };
      waiting.length = 0;
      write(() => line);
      void compressFinished();
    },
    write,
    flush,
    close() {
      flush();
      file = undefined;
      return compressFinished();
    },
  };
}
