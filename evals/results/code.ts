import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { VERSION } from "../../tools/version.ts";

export const Code = z.object({
  version: z.string(),
  /** Of the folder that the command ran in, with `-dirty` if it had changes. */
  commit: z.string().nullable(),
  /** Of the program as it ran, since a build can lag behind its commit. */
  digest: z.string(),
});
export type Code = z.infer<typeof Code>;

export function digestOf(parts: readonly (string | Uint8Array)[]): string {
  return parts
    .reduce((hash, part) => hash.update(part), createHash("sha256"))
    .digest("hex")
    .slice(0, 12);
}

function filesUnder(folder: string): Buffer[] {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name)));
  return paths.sort().flatMap((path) => (statSync(path).isFile() ? [readFileSync(path)] : []));
}

export function runningCode(): Code {
  const here = fileURLToPath(import.meta.url);
  const isBundled = extname(here) === ".js" && !here.endsWith(join("results", "code.js"));
  const folders = isBundled ? [".."] : ["../../../evals", "../../../strategy", "../../../game"];
  const git = spawnSync("git", ["describe", "--always", "--dirty", "--exclude=*"], { encoding: "utf8" });
  return {
    version: VERSION,
    commit: git.status === 0 ? git.stdout.trim() : null,
    digest: digestOf(folders.flatMap((folder) => filesUnder(join(here, folder)))),
  };
}
