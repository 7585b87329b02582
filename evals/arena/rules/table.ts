import { type Random, seededRandom } from "../../../game/random.ts";
import type { Game, GameState, Happening, Team } from "./state.ts";

// What every stage needs: who is playing, the dice, the queue and the outbox.

export function findTeam({ state }: Game, id: number): Team | undefined {
  return state.teams.find((team) => team.id === id);
}

export function teamOf(game: Game, id: number): Team {
  const team = findTeam(game, id);
  if (!team) throw new RangeError(`There is no restaurant ${id} in this game`);
  return team;
}

/** The rivals that play a fixed style. */
export function rivalsOf({ state }: Game): Team[] {
  return state.teams.filter((team) => team.rival !== null && !team.reacts);
}

/** Nothing that a seat does can shift a draw for another purpose. */
export function randomFor({ state }: Game, ...purpose: readonly (string | number)[]): Random {
  return seededRandom(state.setup.seed, state.turn, ...purpose);
}

export function nextId(state: GameState): number {
  state.lastId += 1;
  return state.lastId;
}

export function schedule({ state }: Game, delayMs: number, what: Happening): void {
  const at = state.now + Math.round(delayMs);
  state.queue.splice(state.queue.findLastIndex((due) => due.at <= at) + 1, 0, { at, what });
}

export function tell({ state }: Game, seat: number, type: string, data: unknown): void {
  if (state.setup.seats.includes(seat)) state.outbox.push({ seat, event: { type, data } });
}

export function announce(game: Game, type: string, data: unknown): void {
  for (const seat of game.state.setup.seats) tell(game, seat, type, data);
}

export function dateOf({ state }: Game, at: number): Date {
  return new Date(state.setup.epochMs + at);
}

/** An id as the `ids` switch types it. */
export function wireId(
  { state }: Game,
  id: number,
  recordedAs: "strings" | "numbers" = "numbers",
): string | number {
  const { ids } = state.setup.switches;
  return (ids === "recorded" ? recordedAs : ids) === "strings" ? String(id) : id;
}

export function addUnits(
  stock: Record<string, number>,
  units: Readonly<Record<string, number>>,
  times = 1,
): void {
  for (const ingredient in units)
    stock[ingredient] = (stock[ingredient] ?? 0) + times * (units[ingredient] ?? 0);
}
