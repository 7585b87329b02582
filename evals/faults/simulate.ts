import { delay, sumBy } from "es-toolkit";
import type { Logger } from "pino";
import { adaptive } from "../../strategy/adaptive/adaptive.ts";
import { classic } from "../../strategy/classic.ts";
import { type Audit, profitOf } from "../arena/rules/audit.ts";
import { playVirtualGame, type VirtualGame } from "../virtual/game.ts";
import { watchPhases } from "./phase-watch.ts";
import { drawSchedule, type Profile } from "./schedule.ts";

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
}

/** Plays one game under the seed's faults and crashes, and holds the player to the arena's own records. */
export async function simulate(seed: number, profile: Profile, log?: Logger): Promise<Verdict> {
  const { arena, strategy, crashes, ...line } = drawSchedule(seed, profile);
  const watch = watchPhases(SLOW_CALL_MS / arena.speed + line.roundTripMs[1]);
  const game = await playVirtualGame({
    ...line,
    log,
    strategy: { adaptive, classic }[strategy],
    arena: { ...arena, onEvent: watch.onEvent, onCall: watch.onCall },
    rig({ server, ...options }) {
      const watched: typeof server.fetch = (url, init) => {
        if (url.includes("/events/")) watch.onReconnect();
        return server.fetch(url, init);
      };
      return { ...options, server: { ...server, fetch: watched } };
    },
    async script(table) {
      for (const { afterMs, downMs } of crashes) await delay(afterMs).then(() => table.crash(downMs));
    },
  });

  const { audits } = game;
  return {
    seed,
    violations: [
      ...watch.forbidden.map((call) => `a forbidden call: ${call}`),
      ...audits.flatMap((audit) =>
        [...harms(audit), ...discrepancies(game, audit)].map((fault) => `turn ${audit.turn}: ${fault}`),
      ),
    ],
    turns: audits.length,
    turnsOpen: audits.filter(({ openAtService }) => openAtService).length,
    orders: sumBy(audits, ({ ordersInStock }) => ordersInStock),
    served: sumBy(audits, ({ served }) => served),
  };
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

function discrepancies({ deps }: VirtualGame, audit: Audit): string[] {
  const [summary] = deps.memory.tables.turn_summary.find({ turnId: audit.turn });
  if (!summary) return profitOf(audit) === 0 ? [] : ["money moved, but there is no summary"];
  const pairs = {
    revenue: [summary.revenue, audit.revenue + audit.marketIn],
    margin: [summary.margin, profitOf(audit)],
    balance: [summary.balance, audit.closingBalance],
    served: [summary.dishesServed, audit.served],
  };
  return Object.entries(pairs).flatMap(([figure, [ours, arenas]]) =>
    ours === arenas ? [] : `our books give ${figure} as ${ours}, and the arena's as ${arenas}`,
  );
}
