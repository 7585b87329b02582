import { resolve } from "node:path";
import { memoryPath } from "../memory/database.ts";
import { type Archive, createArchive } from "../tools/memory/archive.ts";
import { loadSetting } from "./settings.ts";

/** The memory in OPUSCOLI_DATA_DIR. An unusable file is refused at once; a missing one may be yet to come. */
export function openArchive(): Archive {
  const archive = createArchive(resolve(memoryPath(loadSetting("OPUSCOLI_DATA_DIR"))));
  archive.games();
  return archive;
}
