import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { messageOf, UserError } from "../../game/errors.ts";
import { readJson } from "../files.ts";
import { Code } from "./code.ts";

/** One run of an eval, with all that it takes to run it again. */
export const Kept = z.object({
  format: z.literal(1),
  command: z.enum(["compare", "tune", "tournament"]),
  /** With every default filled in, the seed among them. */
  options: z.record(z.string(), z.unknown()),
  /** What relative paths start from. */
  folder: z.string(),
  date: z.iso.datetime(),
  code: Code,
  /** The digest of each of the user's files that it read. */
  files: z.record(z.string(), z.string()),
  isInterrupted: z.boolean(),
  headline: z.string(),
  text: z.string(),
  report: z.unknown(),
});
export type Kept = z.infer<typeof Kept>;

const folderIn = (dataDir: string): string => join(dataDir, "evals");
const fileOf = (dataDir: string, id: number): string => join(folderIn(dataDir), `${id}.json`);

function keptIds(dataDir: string): number[] {
  const names = existsSync(folderIn(dataDir)) ? readdirSync(folderIn(dataDir)) : [];
  return names
    .flatMap((name) => (/^\d+\.json$/.test(name) ? Number.parseInt(name, 10) : []))
    .sort((a, b) => a - b);
}

/** Returns the result's number. */
export function keepResult(dataDir: string, kept: Kept): number {
  mkdirSync(folderIn(dataDir), { recursive: true, mode: 0o700 });
  for (let id = (keptIds(dataDir).at(-1) ?? 0) + 1; ; id++) {
    try {
      writeFileSync(fileOf(dataDir, id), JSON.stringify(kept), { flag: "wx" });
      return id;
    } catch (error) {
      // Another run has just taken that number.
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}

export function readResult(dataDir: string, id: number): Kept {
  if (existsSync(fileOf(dataDir, id))) return readJson(fileOf(dataDir, id), Kept);
  throw new UserError(
    `There is no result ${id} in ${folderIn(dataDir)}. "opuscoli eval results" lists them.`,
  );
}

/** Oldest first. One that cannot be read goes to `warn`. */
export function listResults(dataDir: string, warn: (message: string) => void): (Kept & { id: number })[] {
  return keptIds(dataDir).flatMap((id) => {
    try {
      return { id, ...readResult(dataDir, id) };
    } catch (error) {
      warn(messageOf(error));
      return [];
    }
  });
}
