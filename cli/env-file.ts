import { statSync } from "node:fs";
import { parse } from "dotenv";
import { readBytes } from "../evals/files.ts";
import { UserError } from "../game/errors.ts";

const MAX_MB = 1;

/** Fills in the environment from `.env` in the working folder. An empty variable counts as unset. */
export function loadEnvFile(): void {
  const stats = statSync(".env", { throwIfNoEntry: false });
  // A Python environment is often a folder of this name.
  if (!stats || stats.isDirectory()) return;
  const bytes = readBytes(".env", MAX_MB);
  // PowerShell's `>` writes UTF-16, in which no setting would be found.
  if (bytes.includes(0)) throw new UserError("Cannot read .env: it is not UTF-8 text. Save it as UTF-8.");
  for (const [name, value] of Object.entries(parse(bytes)))
    if (!process.env[name]?.trim()) process.env[name] = value;
}
