import { z } from "zod";
import type { Recipe } from "../../game/wire.ts";
import type { LiveState } from "../../memory/live-state.ts";
import type { Ledger } from "../../memory/tables/operating.ts";
import type { Tables } from "../../memory/tables/tables.ts";

export const Alert = z.object({
  /** The same for as long as the alert lasts, though its detail may change. */
  id: z.string(),
  level: z.enum(["critical", "warning"]),
  title: z.string(),
  detail: z.string(),
});
export type Alert = z.infer<typeof Alert>;

/** What the rules look at. The player holds it in memory, and the page reads it from the tables. */
export interface WatchedGame {
  readonly ourId: number;
  readonly tables: Tables;
  readonly liveState: LiveState;
  readonly catalog: { readonly recipes: readonly Recipe[] };
  /** The current turn's. */
  readonly ledger: Ledger | undefined;
}

export type Rule = (game: WatchedGame, now: number) => Alert[];
