import { Mutex } from "es-toolkit";
import type { LoadPlayer } from "./backend.ts";
import type { Snapshots } from "./snapshots.ts";
import { openWorld, type Snapshot, type World } from "./world.ts";

/** The dev server runs ten at once. A run whose world was dropped rebuilds it from its snapshot. */
const OPEN_WORLDS = 10;

/** How a step finds its world. */
export interface WorldSource {
  /** The steps of one run share a world. */
  readonly run: string;
  /** Where the run starts, unless the thread is new. */
  readonly snapshot: number | undefined;
  start(): Snapshot;
  readonly loadPlayer: LoadPlayer;
}

/** Does one step's work in its world, and adds the id of the snapshot that holds the result. */
export type Sandbox = <Result extends object>(
  source: WorldSource,
  work: (world: World) => Result | Promise<Result>,
) => Promise<Result & { snapshot?: number }>;

interface Session {
  readonly world: World;
  /** Parallel branches take turns, and the last of them saves the snapshot for all. */
  readonly turns: Mutex;
  branches: number;
  saved: { readonly id: number; readonly revision: string } | undefined;
}

/** A resume or a fork is always a new run, so a run that starts from its state's snapshot really goes back. */
export function createSandbox(snapshots: Snapshots<Snapshot>): Sandbox {
  const sessions = new Map<string, Promise<Session>>();

  async function open({ snapshot: id, start, loadPlayer }: WorldSource): Promise<Session> {
    const world = await openWorld(id === undefined ? start() : snapshots.load(id), loadPlayer);
    const saved = id === undefined ? undefined : { id, revision: world.revision() };
    return { world, turns: new Mutex(), branches: 0, saved };
  }

  function sessionOf(source: WorldSource): Promise<Session> {
    const session = sessions.get(source.run) ?? open(source);
    sessions.delete(source.run);
    sessions.set(source.run, session);
    for (const run of [...sessions.keys()].slice(0, -OPEN_WORLDS)) sessions.delete(run);
    return session;
  }

  return async (source, work) => {
    const session = await sessionOf(source);
    const { world, turns } = session;
    session.branches++;
    await turns.acquire();
    try {
      const result = await work(world);
      const revision = session.branches === 1 && world.revision();
      if (revision && revision !== session.saved?.revision)
        session.saved = { id: snapshots.save(world.snapshot()), revision };
      return { ...result, snapshot: session.saved?.id };
    } finally {
      session.branches--;
      turns.release();
    }
  };
}
