import { Mutex } from "es-toolkit";
import type { Snapshots } from "./snapshots.ts";
import type { Hire } from "./venue.ts";
import { openWorld, type Snapshot, type World } from "./world.ts";

/** The dev server runs ten at once. A run whose world was dropped rebuilds it from its snapshot. */
const OPEN_WORLDS = 10;

export interface Visit {
  /** The steps of one run share a world. */
  readonly run: string;
  /** Where the run starts, unless the thread is new. */
  readonly snapshot: number | undefined;
  start(): Snapshot;
  readonly hire: Hire;
}

/** Does one step's work in its world, and names the snapshot that holds the result. */
export type Sandbox = <Result>(
  visit: Visit,
  work: (world: World) => Result | Promise<Result>,
) => Promise<{ result: Result; snapshot: number }>;

interface Session {
  readonly world: World;
  /** Parallel branches take turns, so that each snapshot falls between two steps. */
  readonly turns: Mutex;
  saved: { readonly id: number; readonly revision: string } | undefined;
}

/** A resume or a fork is always a new run, so a run that starts from its state's snapshot really goes back. */
export function createSandbox(snapshots: Snapshots<Snapshot>): Sandbox {
  const sessions = new Map<string, Promise<Session>>();

  async function open({ snapshot: id, start, hire }: Visit): Promise<Session> {
    const world = await openWorld(id === undefined ? start() : snapshots.load(id), hire);
    const saved = id === undefined ? undefined : { id, revision: await world.revision() };
    return { world, turns: new Mutex(), saved };
  }

  function sessionOf(visit: Visit): Promise<Session> {
    const session = sessions.get(visit.run) ?? open(visit);
    sessions.delete(visit.run);
    sessions.set(visit.run, session);
    for (const run of [...sessions.keys()].slice(0, -OPEN_WORLDS)) sessions.delete(run);
    return session;
  }

  return async (visit, work) => {
    const session = await sessionOf(visit);
    const { world, turns } = session;
    await turns.acquire();
    try {
      const result = await work(world);
      const revision = await world.revision();
      if (session.saved?.revision !== revision)
        session.saved = { id: snapshots.save(world.snapshot()), revision };
      return { result, snapshot: session.saved.id };
    } finally {
      turns.release();
    }
  };
}
