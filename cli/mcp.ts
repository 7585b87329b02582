import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { type ArchiveOptions, createArchiveServer } from "../tools/memory/archive-server.ts";
import { openArchive } from "./archive.ts";

/** Serves until the client closes standard input. */
export function serveMemory(options: ArchiveOptions): void {
  const archive = openArchive();
  // An unknown game is refused now, not at the client's first call.
  if (options.game !== undefined) archive.read(options.game, () => {});
  serveStdio(() => createArchiveServer(archive, options));
}
