import type { Database } from "better-sqlite3";
import type { Phase } from "../../game/phases.ts";
import type { DependencyOptions, PlayStyle } from "../../graph/dependencies.ts";
import type { Dependencies } from "../../nodes/dependencies.ts";
import type { Message } from "../../nodes/messages.ts";
import type { Audit } from "../arena/rules/audit.ts";
import type { GameOptions } from "../arena/rules/create.ts";
import type { Announcement, Letter, Order } from "./command.ts";

/** Gives the player's settings. A recording names the strategy that played it. */
export type LoadPlayer = (
  recordedStrategy?: string,
) => Promise<
  Omit<PlayStyle, "seed"> & Pick<DependencyOptions, "connectModel"> & Pick<GameOptions, "extensions">
>;

export type Tally = Pick<Audit, "orders" | "served" | "lost" | "revenue"> & {
  balance: number;
  reputation: number;
};

/** What plays the server's part, with time that moves only by hand: an arena, or a recorded turn. */
export interface Backend<Saved> {
  /** Their clock shows the game's time, so a pause changes nothing. */
  readonly deps: Dependencies;
  readonly db: Database;
  progress(): { readonly turn: number | null; readonly phase: Phase; readonly isOver: boolean };
  /** Whether a plate comes out when we have cooked it. In a recording it comes when it did, so cooking cannot wait. */
  readonly followsOurPace: boolean;
  /** Moves on within this phase, and gives the events on the way. At its last moment, only `endPhase` moves on. */
  nextWave(): Message[] | undefined;
  endPhase(): Message[];
  /** Lets time pass, but not the end of the phase. */
  wait(ms: number): Message[];
  /** Returns how long the dish takes to cook. */
  seat(order: Order): number;
  write(letter: Letter): void;
  emit(event: Announcement): void;
  /** Whether a follow-up has a purpose here. */
  wants(followUp: Message): boolean;
  tally(): Tally | undefined;
  save(): Saved;
}
