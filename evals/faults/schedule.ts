import { mapValues, range, sum } from "es-toolkit";
import { USUAL_PHASE_MS } from "../../game/phases.ts";
import { seededRandom } from "../../game/random.ts";
import { pick } from "../arena/draw.ts";
import type { ArenaOptions } from "../arena/server/arena.ts";
import { type Faults, roughNight } from "../arena/server/faults.ts";
import { REAL_ROUND_TRIP_MS } from "../virtual/network.ts";
import { booksSchedule } from "./books-schedule.ts";
import { drawChanges } from "./changes.ts";

export interface Schedule {
  readonly arena: ArenaOptions & { readonly speed: number; readonly turns: number };
  readonly strategy: "adaptive" | "classic";
  readonly roundTripMs: readonly [number, number];
  readonly lateByMs?: number;
  /** When the machine's clock is set back, and by how much. */
  readonly setBack?: { readonly afterMs: number; readonly byMs: number };
  /** Each comes `afterMs` after the last restart. */
  readonly crashes: readonly { readonly afterMs: number; readonly downMs: number }[];
}

export const PROFILES = ["target", "wild", "changes", "books"] as const;
/**
 * `target` is 5% of calls failing, a dropped stream in every turn and two kills. `wild` draws everything.
 * `changes` is one change on a sound line, so that its cost can be told from that of a fault.
 * `books` is long outages, late starts, new games and money that moves unannounced.
 */
export type Profile = (typeof PROFILES)[number];

const TURNS = 3;
/** What a restart takes on a small machine. */
const RESTART_MS = [500, 1500] as const;

const FAST_ROUND_TRIP_MS = [1, 8] as const;

const WORST_RATES: Faults = {
  tooManyRequests: 0.05,
  serverError: 0.05,
  slow: 0.05,
  hang: 0.03,
  lostReply: 0.05,
  streamDrop: 0.4,
  streamEnd: 0.3,
  streamSilence: 0.3,
  conflict: 0.6,
  lostEvent: 0.08,
  repeatedEvent: 0.15,
  malformedEvent: 0.05,
  staleMeals: 0.3,
  reset: 0.1,
};

/** Half of the games run at 40 times real speed, and half have a restart before their last turn. */
function changeSchedule(seed: number, kinds?: readonly string[]): Schedule {
  const random = seededRandom(seed, "schedule");
  const speed = pick([1, 40], random());
  const afterMs = (2 * sum(Object.values(USUAL_PHASE_MS)) - 0.8 * USUAL_PHASE_MS.stopped) / speed;
  return {
    arena: { seed, speed, turns: TURNS, changes: drawChanges(seed, 1, kinds) },
    strategy: "adaptive",
    roundTripMs: speed === 1 ? REAL_ROUND_TRIP_MS : FAST_ROUND_TRIP_MS,
    crashes: random() < 0.5 ? [{ afterMs, downMs: RESTART_MS[0] }] : [],
  };
}

/** With `kinds`, a change strikes in any profile. */
export function drawSchedule(seed: number, profile: Profile, kinds?: readonly string[]): Schedule {
  if (profile === "books") return booksSchedule(seed, kinds);
  if (profile === "changes") return changeSchedule(seed, kinds);
  const { arena, ...rest } = faultSchedule(seed, profile);
  return { ...rest, arena: { ...arena, changes: kinds && drawChanges(seed, arena.firstTurn ?? 1, kinds) } };
}

function faultSchedule(seed: number, profile: Profile): Schedule {
  const random = seededRandom(seed, "schedule");
  const between = (low: number, high: number): number => Math.round(low + random() * (high - low));
  const oneOf = <const Value>(...values: Value[]): Value => pick(values, random());
  const isWild = profile === "wild";

  const speed = isWild ? oneOf(1, 10, 40) : 1;
  const gameMs = (TURNS * sum(Object.values(USUAL_PHASE_MS)) - USUAL_PHASE_MS.stopped) / speed;
  const kills = isWild ? between(0, 4) : 2;
  const crashes = range(kills).map(() => ({
    afterMs: between(0, gameMs / kills),
    downMs: isWild && random() < 0.3 ? between(0, gameMs / 8) + RESTART_MS[0] : between(...RESTART_MS),
  }));
  const roundTripMs = speed === 1 ? REAL_ROUND_TRIP_MS : FAST_ROUND_TRIP_MS;
  const arena = { seed, speed, turns: TURNS };
  if (!isWild)
    return { arena: { ...arena, faults: roughNight(0.05) }, strategy: "adaptive", roundTripMs, crashes };

  const switches = {
    mealsLagMs: oneOf(0, 300, 1000),
    patienceMs: oneOf(30_000, 60_000, 120_000),
    rivalMeals: oneOf("shown", "refused", "empty", "own"),
    cookingPlate: oneOf("cooking", "hidden", "ready"),
    plateFills: oneOf("older", "matching"),
    openResets: oneOf(true, false),
    turnIdInStart: oneOf(true, true, false),
    speakingEvent: oneOf(true, false),
    ids: oneOf("recorded", "strings", "numbers"),
    unsafeOrders: oneOf(0, 0.1),
    phaseJitter: oneOf(0, 0.2),
  };
  return {
    arena: {
      ...arena,
      firstTurn: oneOf(1, between(2, 90)),
      switches,
      faults: mapValues(WORST_RATES, (worst) => (random() < 0.6 ? random() * worst : 0)),
    },
    strategy: oneOf("adaptive", "adaptive", "classic"),
    roundTripMs,
    lateByMs: random() < 0.3 ? between(0, gameMs / 3) : undefined,
    setBack: random() < 0.2 ? { afterMs: between(0, gameMs), byMs: oneOf(60_000, 3_600_000) } : undefined,
    crashes,
  };
}
