import type { Queue } from "../../graph/scheduler.ts";
import type { Action } from "./actions.ts";
import { openArena, type SavedArena } from "./arena-backend.ts";
import type { Backend, LoadPlayer } from "./backend.ts";
import { openRecording, type SavedRecording } from "./recorded-backend.ts";

/** Everything that a world is rebuilt from. A new thread starts from a backend alone. */
export interface Snapshot {
  readonly backend: SavedArena | SavedRecording;
  readonly player?: { readonly tables: Buffer; readonly queue: Queue; readonly actions: Action[] };
}

/** A player, what it plays against, and the messages between them. */
export interface World {
  readonly backend: Backend<Snapshot["backend"]>;
  readonly queue: Queue;
  /** What the current command has yet to do. */
  readonly actions: Action[];
  /** A person can edit the state only between runs, and each run opens its world anew. */
  mayBeEdited: boolean;
  /** Differs whenever anything was changed. Each call to the server is a row in the tables. */
  revision(): string;
  snapshot(): Snapshot;
}

export async function openWorld(
  { backend: saved, player }: Snapshot,
  loadPlayer: LoadPlayer,
): Promise<World> {
  const { tables, queue = {}, actions = [] } = player ?? {};
  const backend = await ("path" in saved
    ? openRecording(saved, tables, loadPlayer)
    : openArena(saved, tables, loadPlayer));
  const { deps, db } = backend;
  // Each run has a new engine, which knows nothing of a swap in an earlier one.
  await deps.engine.followOrders(deps.memory);
  const writes = db.prepare("SELECT total_changes()").pluck();
  return {
    backend,
    queue,
    actions,
    mayBeEdited: true,
    revision: () => JSON.stringify([deps.clock.now(), writes.get(), queue, actions]),
    snapshot: () => ({ backend: backend.save(), player: { tables: db.serialize(), queue, actions } }),
  };
}
