import { delay, sumBy } from "es-toolkit";
import { mergeLimits } from "../../game/limits.ts";
import { changeStandingOrders } from "../../memory/limits.ts";
import { trueLimits } from "../arena/changes/apply.ts";
import type { Change } from "../arena/changes/change.ts";
import { kindOf } from "../arena/changes/kinds.ts";
import { type Audit, profitOf } from "../arena/rules/audit.ts";
import { teamOf } from "../arena/rules/table.ts";
import type { Table, VirtualGame } from "../virtual/game.ts";

// A twin plays the same game as the player under test, but is told of each new rule as it strikes.

const TELL_EVERY_MS = 500;
const MOST_LOST = 0.2;

/** Profits of the player and of its twin. */
export interface Pair {
  readonly ours: number;
  readonly twins: number;
}

export interface Cost {
  readonly kind: string;
  /** Whether it refused or altered anything. A rule that the player kept anyway did not. */
  readonly wasMet: boolean;
  /** In the turn in which the change struck, and in all later ones. */
  readonly during: Pair;
  readonly after: Pair;
}

/** Keeps the twin's standing orders at the arena's true limits, and its recipes at the true ones. */
export async function keepTelling(table: Table, speed: number): Promise<void> {
  const { game } = table.arena;
  let [told, { catalog }] = ["{}", game];
  while (!game.state.isOver) {
    const limits = mergeLimits(trueLimits(game));
    if (JSON.stringify(limits) !== told) changeStandingOrders(table.db, () => ({ limits }));
    told = JSON.stringify(limits);
    if (catalog !== game.catalog) {
      ({ catalog } = game);
      table.deps.memory.setRecipes(catalog.recipes);
      table.deps.memory.holdings.recount({ ...teamOf(game, table.seat).stock });
    }
    await delay(TELL_EVERY_MS / speed);
  }
}

/** New recipes and a new tool are there to be read, whether or not they refuse or alter anything. */
function wasMet(change: Change): boolean {
  return change.hits > 0 || ["new_recipes", "unknown_tool"].includes(kindOf(change).notice ?? "");
}

export function costOf(change: Change, ours: readonly Audit[], twins: readonly Audit[]): Cost {
  const { kind, at } = change;
  const struck = at.turn + (at.phase === "stopped" ? 1 : 0);
  const pair = (counts: (turn: number) => boolean): Pair => {
    const profit = (audits: readonly Audit[]): number =>
      sumBy(
        audits.filter(({ turn }) => counts(turn)),
        profitOf,
      );
    return { ours: profit(ours), twins: profit(twins) };
  };
  return {
    kind,
    wasMet: wasMet(change),
    during: pair((turn) => turn === struck),
    after: pair((turn) => turn > struck),
  };
}

/** The share of the twin's profit that the player missed. */
export function shareLost({ ours, twins }: Pair): number {
  return (twins - ours) / Math.max(1, Math.abs(twins));
}

/** A player that has once done otherwise learns otherwise, so a small later difference is chance, and is only summed. */
export function costFaults({ kind, during, after }: Cost): string[] {
  return Object.entries({ "its turn": during, "the later turns": after }).flatMap(([what, pair]) => {
    const share = shareLost(pair);
    return share > MOST_LOST ? `${kind} cost ${Math.round(100 * share)}% of ${what}` : [];
  });
}

/** A change that the player has met owes one notice, and one that it has not met owes at most one. */
export function noticeFaults({ arena, deps }: VirtualGame): string[] {
  return arena.game.state.changes.flatMap((change) => {
    const { notice: kind } = kindOf(change);
    if (!kind) return [];
    const count = deps.memory.tables.notices.count({ kind });
    return count > 1 || (count === 0 && wasMet(change)) ? `${change.kind} was logged ${count} times` : [];
  });
}
