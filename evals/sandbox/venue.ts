import type { Database } from "better-sqlite3";
import type { Phase } from "../../game/phases.ts";
import type { DependencyOptions } from "../../graph/dependencies.ts";
import type { Message } from "../../memory/messages.ts";
import type { Dependencies } from "../../nodes/dependencies.ts";
import type { Audit } from "../arena/rules/audit.ts";
import type { Letter, Order } from "./command.ts";

export type Crew = Pick<DependencyOptions, "strategy" | "flags" | "connectModel" | "log">;

/** Builds the player's side. A recording names the strategy that played it. */
export type Hire = (strategy?: string) => Promise<Crew>;

export type Tally = Pick<Audit, "orders" | "served" | "lost" | "revenue"> & {
  balance: number;
  reputation: number;
};

/** What plays the server's part, with time that moves only by hand: an arena, or a recorded turn. */
export interface Venue<Saved> {
  readonly deps: Dependencies;
  readonly db: Database;
  clock(): {
    readonly now: number;
    readonly turn: number | null;
    readonly phase: Phase;
    readonly isOver: boolean;
  };
  /** Moves on to the next events. A phase's last ones never share a wave with the next phase. */
  nextWave(): Message[];
  /** Lets time pass, but not the end of the phase. */
  wait(ms: number): Message[];
  /** Returns how long the dish takes to cook. */
  seat(order: Order): number;
  write(letter: Letter): void;
  /** Whether a follow-up has a purpose here. */
  wants(followUp: Message): boolean;
  tally(): Tally | undefined;
  /** Grows whenever the player changes something at the server. */
  changes(): number;
  save(): Saved;
}
