import { delay, omit, sumBy } from "es-toolkit";
import type { Logger } from "pino";
import { adaptive } from "../../strategy/adaptive/adaptive.ts";
import { classic } from "../../strategy/classic.ts";
import { kindOf } from "../arena/changes/kinds.ts";
import type { Audit } from "../arena/rules/audit.ts";
import { playVirtualGame, type VirtualGame, type VirtualGameOptions } from "../virtual/game.ts";
import { bookFaults } from "./books.ts";
import { watchPhases } from "./phase-watch.ts";
import { drawSchedule, type Profile, type Schedule } from "./schedule.ts";
import { type Cost, costFaults, costOf, keepTelling, noticeFaults } from "./twin.ts";
import { createWitness } from "./witness.ts";

/** The arena's slowest call, in game time. */
const SLOW_CALL_MS = 3000;

export interface Verdict {
  readonly seed: number;
  /** Promises that were broken. Empty when the game passes. */
  readonly violations: readonly string[];
  readonly turns: number;
  readonly turnsOpen: number;
  /** Safe orders that the stock could fill. */
  readonly orders: number;
  readonly served: number;
  /** What the change cost, in a game with a twin. */
  readonly cost?: Cost;
}

export interface Job {
  readonly seed: number;
  readonly profile: Profile;
  /** The kinds of change to draw from: by default, all. */
  readonly kinds?: readonly string[];
}

/** Plays one game under the seed's faults and crashes, and holds the player to the arena's own records. */
export async function simulate({ seed, profile, kinds }: Job, log?: Logger): Promise<Verdict> {
  const schedule = drawSchedule(seed, profile, kinds);
  const watch = watchPhases(SLOW_CALL_MS / schedule.arena.speed + schedule.roundTripMs[1]);
  const witness = createWitness();
  const onEvent: typeof watch.onEvent = (delivery, wasSent) => {
    watch.onEvent(delivery, wasSent);
    witness.look(!wasSent);
  };
  const game = await play(schedule, {
    log,
    arena: { ...schedule.arena, onEvent, onCall: watch.onCall },
    script: async ({ arena }) => witness.watch(arena.game),
    rig({ server, ...options }) {
      const watched: typeof server.fetch = (url, init) => {
        if (url.includes("/events/")) {
          watch.onReconnect();
          witness.look(true);
        }
        return server.fetch(url, init);
      };
      return { ...options, server: { ...server, fetch: watched } };
    },
  });

  const { audits } = game;
  const cost = profile === "changes" ? await costAgainstTwin(schedule, game) : undefined;
  return {
    seed,
    violations: [
      ...watch.forbidden.map((call) => `a forbidden call: ${call}`),
      ...audits.flatMap((audit) => harms(audit).map((fault) => `turn ${audit.turn}: ${fault}`)),
      ...bookFaults(game, witness),
      ...(cost ? [...costFaults(cost), ...noticeFaults(game)] : []),
    ],
    turns: audits.length,
    turnsOpen: audits.filter(({ openAtService }) => openAtService).length,
    orders: sumBy(audits, ({ ordersInStock }) => ordersInStock),
    served: sumBy(audits, ({ served }) => served),
    cost,
  };
}

function play(
  { strategy, crashes, setBack, ...schedule }: Schedule,
  { script, ...options }: Partial<VirtualGameOptions>,
): Promise<VirtualGame> {
  return playVirtualGame({
    ...schedule,
    ...options,
    strategy: { adaptive, classic }[strategy],
    async script(table) {
      if (setBack) setTimeout(() => table.clock.setBack(setBack.byMs), setBack.afterMs);
      const beside = script?.(table);
      for (const { afterMs, downMs } of crashes) await delay(afterMs).then(() => table.crash(downMs));
      await beside;
    },
  });
}

async function costAgainstTwin(
  schedule: Schedule,
  { arena, audits }: VirtualGame,
): Promise<Cost | undefined> {
  const [change] = arena.game.state.changes;
  if (!change) return undefined;
  // The twin meets the same values, though a value that was drawn may have hung on the player's menu.
  const changes = arena.game.state.changes
    .filter((one) => kindOf(one).isRule)
    .map((one) => omit(one, ["status", "hits"]));
  const twin = await play(schedule, {
    arena: { ...schedule.arena, changes },
    script: (table) => keepTelling(table, schedule.arena.speed),
  });
  return costOf(change, audits, twin.audits);
}

function harms({ wrongDish, unsafe, surplusPlates, refused }: Audit): string[] {
  const counts = {
    "wrong dishes": wrongDish,
    "unsafe plates": unsafe,
    "doubled plates": surplusPlates,
    "malformed calls": refused.schema,
  };
  return Object.entries(counts).flatMap(([harm, count]) => (count > 0 ? `${count} ${harm}` : []));
}
