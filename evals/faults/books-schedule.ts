import { range, sum } from "es-toolkit";
import { PHASES, USUAL_PHASE_MS } from "../../game/phases.ts";
import { seededRandom } from "../../game/random.ts";
import type { ChangeOptions, GameTime } from "../arena/changes/change.ts";
import { pick } from "../arena/draw.ts";
import { generateRecipes } from "../arena/recipes/generate.ts";
import { DEFAULT_WORLD } from "../arena/world.ts";
import { REAL_ROUND_TRIP_MS } from "../virtual/network.ts";
import { drawChanges } from "./changes.ts";
import type { Schedule } from "./schedule.ts";

const TURNS = 6;
const TURN_MS = sum(Object.values(USUAL_PHASE_MS));
/** Everything is over by then, so that the last turn is played and the books can close. */
const TROUBLE_MS = (TURNS - 1) * TURN_MS;

/** One kind of absence, of up to four turns, and most often a change to the money or the ids, or one of `kinds`. */
export function booksSchedule(seed: number, kinds?: readonly string[]): Schedule {
  const random = seededRandom(seed, "schedule");
  const between = (low: number, high: number): number => Math.round(low + random() * (high - low));
  const oneOf = <const Value>(...values: Value[]): Value => pick(values, random());
  const timeIn = (turn: number): GameTime => {
    const phase = oneOf(...PHASES);
    return { turn, phase, afterMs: between(0, USUAL_PHASE_MS[phase]) };
  };

  const downMs = oneOf(between(20_000, 170_000), between(0, 2 * TURN_MS), between(0, 4 * TURN_MS));
  const start = between(1, 3);
  const absences: Partial<Schedule & { change: ChangeOptions }>[] = [
    { crashes: [{ afterMs: between(0, TROUBLE_MS - downMs), downMs }] },
    {
      crashes: range(4).map(() => ({
        afterMs: between(0, TURN_MS - 170_000),
        downMs: between(500, 170_000),
      })),
    },
    { lateByMs: between(0, 3 * TURN_MS) },
    { change: { kind: "outage", at: timeIn(start), until: timeIn(start + between(1, 2)) } },
    { change: { kind: "newGame", value: between(2, 3), at: timeIn(oneOf(1, 1, 2)) } },
  ];
  const { change, ...absence } = absences[seed % absences.length] ?? {};
  const kind = oneOf("fee", "fine", "grant", "skippedTurn", null, null);
  // A fine between two turns belongs to either.
  const at = { ...timeIn(between(1, 4)), ...(kind === "fine" && { phase: "serving" }) } as const;
  const others = kinds ? drawChanges(seed, 1, kinds) : kind ? [{ kind, at }] : [];
  return {
    arena: {
      seed,
      speed: 1,
      turns: TURNS,
      rivals: 3,
      recipes: generateRecipes(40),
      // Few dishes and customers keep the game quick, and a small supply makes stock run out.
      world: { ...DEFAULT_WORLD, demand: { ...DEFAULT_WORLD.demand, crowd: 40 }, supply: oneOf(null, 1500) },
      switches: {
        openResets: oneOf(true, false),
        unsafeOrders: oneOf(0, 0.1),
        patienceMs: oneOf(30_000, 120_000),
      },
      changes: [...(change ? [change] : []), ...others],
    },
    strategy: oneOf("adaptive", "classic"),
    roundTripMs: REAL_ROUND_TRIP_MS,
    crashes: [],
    ...absence,
  };
}
