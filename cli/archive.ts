import { resolve } from "node:path";
import { memoryPath } from "../memory/database.ts";
import { type Archive, createArchive } from "../tools/memory/archive.ts";
import { loadEnvFile } from "./env-file.ts";
import { parseSettings } from "./settings.ts";

/** The memory in OPUSCOLI_DATA_DIR. An unusable file is refused at once; a missing one may be yet to come. */
export function openArchive(): Archive {
  loadEnvFile();
  // A fault in the player's other settings is no reason not to show its memory.
  const { OPUSCOLI_DATA_DIR } = parseSettings({ OPUSCOLI_DATA_DIR: process.env.OPUSCOLI_DATA_DIR });
  const archive = createArchive(resolve(memoryPath(OPUSCOLI_DATA_DIR)));
  archive.games();
  return archive;
}
