import { statSync } from "node:fs";
import { parse } from "dotenv";
import { readBytes } from "../evals/files.ts";

const MAX_MB = 1;

/** Fills in the environment from `.env` in the working folder. An empty variable counts as unset. */
export function loadEnvFile(): void {
  const stats = statSync(".env", { throwIfNoEntry: false });
  // A Python environment is often a folder of this name.
  if (!stats || stats.isDirectory()) return;
  for (const [name, value] of Object.entries(parse(readBytes(".env", MAX_MB))))
    if (!process.env[name]?.trim()) process.env[name] = value;
}
