import { memoryPath } from "../../memory/database.ts";
import { createArchive } from "../../tools/memory/archive.ts";

/** The notices of what the server did that Opuscoli's schemas do not describe. */
const NEWS = /^(unknown|odd)_/;

/** Only a player hears the events, so this lists what the last one noted. */
export function checkChanges(dataDir: string): string {
  const archive = createArchive(memoryPath(dataDir));
  if (archive.games().length === 0) return "no game has been played here yet";
  const met = archive
    .read(undefined, ({ tables }) => tables.notices.find({}, { orderBy: "timestamp" }))
    .filter(({ kind }) => NEWS.test(kind))
    .map(({ kind, subject, turnId }) => `${kind.replaceAll("_", " ")} "${subject}" (turn ${turnId})`);
  return `the latest game met ${met.join("; ") || "no unknown event, tool or phase"}`;
}
