import type { Logger } from "pino";
import type { Clock } from "../memory/clock.ts";
import type { GameMemory } from "../memory/memory.ts";
import type { GameClient } from "../tools/game/client.ts";
import type { Recall } from "../tools/memory/recall.ts";
import type { Model } from "../tools/model/model.ts";
import type { Engine } from "./engine.ts";

export interface Flags {
  readonly marketBuying: boolean;
  readonly emergencyBuy: boolean;
  readonly marketSelling: boolean;
  readonly proactiveOutreach: boolean;
}

export const DEFAULT_FLAGS: Flags = {
  marketBuying: true,
  emergencyBuy: true,
  marketSelling: false,
  proactiveOutreach: false,
};

/** All that the roles work with. It is passed in, so that one graph serves live play, Studio and replay. */
export interface Dependencies {
  readonly client: GameClient;
  /** The tools beyond the nine that extensions call. */
  readonly addedTools: readonly string[];
  /** The current game's. A step takes it once, so that a reset cannot mix two games. */
  readonly memory: GameMemory;
  readonly clock: Clock;
  readonly engine: Engine;
  readonly model: Model | undefined;
  /** The memory MCP server, for the roles that use a model. */
  readonly recall: Recall;
  readonly flags: Flags;
  readonly log: Logger;
  startNewGame(): void;
}
