import { deburr, union } from "es-toolkit";
import { UserError } from "../../game/errors.ts";
import { span } from "../../game/figures.ts";
import { loadLiveState } from "../../memory/live-state.ts";
import type { Tables } from "../../memory/tables/tables.ts";
import type { StoredGame } from "../memory/archive.ts";

/** The turns of which something is stored, oldest first. Their ids can skip, and by any amount. */
export function storedTurns(tables: Tables): number[] {
  const { turn } = loadLiveState(tables);
  const stored = union(tables.turn_books.distinct("turnId"), tables.turn_summary.distinct("turnId"));
  return union(stored, turn === null ? [] : [turn]).sort((a, b) => a - b);
}

export function checkTurn({ gameId, tables }: StoredGame, turn: number): void {
  const turns = storedTurns(tables);
  if (turns.includes(turn)) return;
  const [low, high] = [turns[0], turns.at(-1)];
  const hint =
    low === undefined || high === undefined
      ? "It has no turn yet."
      : low < turn && turn < high
        ? "The server skipped that number, or the player was away."
        : `It has ${low === high ? "turn" : "turns"} ${span({ low, high })}.`;
  throw new UserError(`There is no turn ${turn} in game ${gameId}. ${hint}`);
}

/** The names that a person may mean: the very name, or else all that hold it, whatever the case and accents. */
export function matchNames(typed: string, names: readonly string[]): string[] {
  const fold = (name: string): string => deburr(name).toLowerCase().replaceAll("’", "'").trim();
  const same = names.filter((name) => fold(name) === fold(typed));
  return same.length > 0 ? same : names.filter((name) => fold(name).includes(fold(typed)));
}
