import { memoize } from "es-toolkit";
import { type Random, seededRandom } from "../../../game/random.ts";
import { indexAt } from "../draw.ts";
import type { Faults } from "./faults.ts";

export interface Saboteur {
  /** How often each fault has struck. */
  readonly struck: Partial<Record<keyof Faults, number>>;
  /** At most one of these faults, each at its own rate. */
  strike<Fault extends keyof Faults>(seat: number, among: readonly Fault[]): Fault | undefined;
  /** A uniform draw for a fault's details. */
  draw(seat: number): number;
}

/** Each seat and group of faults has its own dice, so that more calls never move a stream's faults. */
export function createSaboteur(faults: Faults, seed: number | string): Saboteur {
  const dice = memoize((purpose: string): Random => seededRandom(seed, "faults", purpose));
  const struck: Saboteur["struck"] = {};
  return {
    struck,
    strike(seat, among) {
      const rates = among.map((fault) => faults[fault]);
      const fault = among[indexAt(rates, dice(`${seat}/${among[0]}`)())];
      if (fault) struck[fault] = (struck[fault] ?? 0) + 1;
      return fault;
    },
    draw: (seat) => dice(`${seat}/details`)(),
  };
}
