import Sqlite, { type Database } from "better-sqlite3";
import { delay, noop } from "es-toolkit";
import { type Logger, pino } from "pino";
import { seededRandom } from "../../game/random.ts";
import { createPlayer, type Player, type PlayerOptions } from "../../graph/player.ts";
import { openCheckpoints, openDatabase } from "../../memory/database.ts";
import { collectBugs } from "../../nodes/bugs.ts";
import { DEFAULT_FLAGS, type Dependencies, type Flags } from "../../nodes/dependencies.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import type { FullExtension } from "../arena/extension.ts";
import type { Audit } from "../arena/rules/audit.ts";
import { auditsOf } from "../arena/rules/results.ts";
import { type Arena, type ArenaOptions, createArena } from "../arena/server/arena.ts";
import { onVirtualClock, type VirtualClock } from "./clock.ts";
import { overNetwork, REAL_ROUND_TRIP_MS } from "./network.ts";

const START = Date.UTC(2026, 2, 1);

/** A game under way, for a script to act on. */
export interface Table {
  readonly arena: Arena;
  readonly seat: number;
  readonly clock: VirtualClock;
  readonly db: Database;
  readonly deps: Dependencies;
  /** As `kill -9` would: only what was stored survives. The player starts again after `downMs`. */
  crash(downMs: number): Promise<void>;
}

export interface VirtualGameOptions {
  readonly arena?: ArenaOptions;
  readonly strategy: Strategy;
  /** They go to both the player and the arena. */
  readonly extensions?: readonly FullExtension[];
  readonly flags?: Partial<Flags>;
  readonly roundTripMs?: readonly [number, number];
  /** How long the game has run when the player first starts. */
  readonly lateByMs?: number;
  /** Changes what a player is built from, at each start: to add a model, say, or to watch its requests. */
  readonly rig?: (options: PlayerOptions, clock: VirtualClock) => PlayerOptions;
  /** Runs beside the game, on its clock. */
  readonly script?: (table: Table) => Promise<void>;
  readonly log?: Logger;
}

export interface VirtualGame extends Pick<Table, "arena" | "seat" | "db" | "deps"> {
  readonly audits: Audit[];
}

/**
 * Plays the real graph, with SQLite and the wire protocol, through a whole arena game in virtual time. If a step
 * throws, the game is played to its end and then rejects with that exception.
 */
export async function playVirtualGame(options: VirtualGameOptions): Promise<VirtualGame> {
  const stopCollecting = collectBugs();
  const game = await playOnVirtualClock(options).finally(stopCollecting);
  const [bug] = stopCollecting();
  if (bug) throw bug;
  return game;
}

function playOnVirtualClock(options: VirtualGameOptions): Promise<VirtualGame> {
  const { strategy, lateByMs, roundTripMs = REAL_ROUND_TRIP_MS, rig = (built) => built } = options;
  return onVirtualClock(START, async (clock) => {
    const arena = createArena({
      extensions: options.extensions,
      ...options.arena,
      ...(lateByMs !== undefined && { start: "now" }),
    });
    const { id: seat = 0, key = "" } = arena.seats[0] ?? {};
    const random = seededRandom(arena.game.state.setup.seed, "network");

    async function start(db: Database, checkpoints: Database): Promise<Life> {
      const end = new AbortController();
      const fetch = overNetwork(arena.fetch, roundTripMs, random, end.signal);
      const built: PlayerOptions = {
        server: { url: "http://arena.invalid", apiKey: key, restaurantId: seat, fetch },
        readsPerSecond: arena.readsPerSecond,
        db,
        checkpoints,
        strategy,
        extensions: options.extensions,
        seed: seat,
        flags: { ...DEFAULT_FLAGS, ...options.flags },
        log: options.log ?? pino({ level: "silent" }),
      };
      const player = await createPlayer(rig(built, clock));
      const playing = player.play(end.signal);
      // If it rejects, that is for the game's end to report.
      playing.catch(noop);
      return { db, checkpoints, player, end, playing };
    }

    await delay(lateByMs ?? 0);
    let life = await start(openDatabase(":memory:"), openCheckpoints(":memory:"));
    const table: Table = {
      arena,
      seat,
      clock,
      get db() {
        return life.db;
      },
      get deps() {
        return life.player.deps;
      },
      async crash(downMs) {
        // The dying player keeps the originals, so nothing that it does from here on is seen again.
        const [db, checkpoints] = [new Sqlite(life.db.serialize()), new Sqlite(life.checkpoints.serialize())];
        life.end.abort();
        await delay(downMs);
        life = await start(db, checkpoints);
      },
    };
    await Promise.all([arena.finished, options.script?.(table)]);
    // Time for the last turn's books to close.
    await delay(arena.game.state.setup.phaseMs.stopped / (options.arena?.speed ?? 1));
    life.end.abort();
    await life.playing;
    arena.stop();
    return { arena, seat, db: life.db, deps: life.player.deps, audits: auditsOf(arena.game, seat) };
  });
}

/** One run of the player's process. */
interface Life {
  readonly db: Database;
  readonly checkpoints: Database;
  readonly player: Player;
  readonly end: AbortController;
  readonly playing: Promise<void>;
}
