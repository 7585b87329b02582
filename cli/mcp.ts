import { resolve } from "node:path";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { memoryPath } from "../memory/database.ts";
import { createArchive } from "../tools/memory/archive.ts";
import { type ArchiveOptions, createArchiveServer } from "../tools/memory/server.ts";
import { loadSettings } from "./settings.ts";

/** Serves until the client closes standard input. */
export function serveMemory(options: ArchiveOptions): void {
  const archive = createArchive(resolve(memoryPath(loadSettings().OPUSCOLI_DATA_DIR)));
  // An unusable file or an unknown game is refused at once; a first game may still be to come.
  if (options.game === undefined) archive.games();
  else archive.read(options.game, () => {});
  serveStdio(() => createArchiveServer(archive, options));
}
