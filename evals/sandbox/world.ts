import { delay } from "es-toolkit";
import { age } from "./age.ts";
import { openArena, type SavedArena } from "./arena-venue.ts";
import { openRecording, type SavedRecording } from "./recorded-venue.ts";
import type { Script } from "./script.ts";
import type { Hire, Venue } from "./venue.ts";

/** Everything that a world is rebuilt from. A new thread starts from a venue alone. */
export interface Snapshot {
  readonly venue: SavedArena | SavedRecording;
  readonly player?: { readonly tables: Buffer; readonly script: Script; readonly takenAt: number };
}

/** A player, the venue that it plays in, and the messages between them. */
export interface World {
  readonly venue: Venue<Snapshot["venue"]>;
  readonly script: Script;
  /** Differs whenever anything was changed. It waits for the calls that a step left running. */
  revision(): Promise<string>;
  snapshot(): Snapshot;
}

export async function openWorld({ venue: saved, player }: Snapshot, hire: Hire): Promise<World> {
  const { tables, script = { cues: [], mail: [] }, takenAt } = player ?? {};
  const venue = await ("path" in saved ? openRecording(saved, tables, hire) : openArena(saved, tables, hire));
  const { deps, db } = venue;
  if (takenAt) age(deps.memory, takenAt - Date.now());
  const writes = db.prepare("SELECT total_changes()").pluck();

  return {
    venue,
    script,
    async revision() {
      while (deps.memory.service.inFlight.size > 0) await delay(1);
      return JSON.stringify([venue.changes(), venue.clock(), writes.get(), script]);
    },
    snapshot: () => ({
      venue: venue.save(),
      player: { tables: db.serialize(), script, takenAt: Date.now() },
    }),
  };
}
