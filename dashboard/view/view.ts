import { memoize, pick, range } from "es-toolkit";
import type { Phase } from "../../game/phases.ts";
import type { MenuItem } from "../../game/tools.ts";
import type { GameRow } from "../../memory/games.ts";
import { loadLiveState } from "../../memory/live-state.ts";
import type { TurnSummary } from "../../memory/tables/operating.ts";
import { TABLE_SCHEMAS } from "../../memory/tables/tables.ts";
import type { Archive, StoredGame } from "../../tools/memory/archive.ts";
import { type Alert, alertsOf, type Connection, connectionOf } from "./alerts.ts";
import { fieldOf, type Play } from "./field.ts";
import { type Kitchen, kitchenOf } from "./kitchen.ts";
import { type Race, RECENT_TURNS, raceOf } from "./race.ts";
import { edgeOf, type Leaks, leaksOf } from "./reasons.ts";
import { type Talk, talkOf } from "./talk.ts";

/** What is left out follows the player: the latest game, its current turn, and the rival to beat. */
export interface Selection {
  readonly game?: number;
  readonly turn?: number;
  readonly rival?: number;
}

const RESULT = ["turnId", "margin", "expectedMargin", "dishesServed", "dishesFailed"] as const;

/** All that the page shows of a game, as it stood in one turn. */
export interface GameView {
  readonly gameId: number;
  readonly ourId: number;
  readonly turn: number | null;
  readonly turns: readonly number[];
  /** The player as it is now; null in an earlier game. */
  readonly live: {
    readonly turn: number | null;
    readonly phase: Phase | null;
    readonly connection: Connection;
    readonly alerts: readonly Alert[];
  } | null;
  readonly race: Race | null;
  readonly results: readonly Pick<TurnSummary, (typeof RESULT)[number]>[];
  /** On the last turn that was settled. */
  readonly notes: Pick<TurnSummary, "turnId" | "notes" | "nudge"> | null;
  readonly leaks: Leaks;
  readonly duel: {
    readonly turn: number;
    readonly us: Play;
    readonly rival: Play;
    readonly edge: string | null;
  } | null;
  /** Until a turn ends, its plays carry the profit and orders of the turn before. */
  readonly field: { readonly turn: number; readonly plays: readonly Play[] } | null;
  readonly rivalMenu: { readonly id: number; readonly dishes: readonly RivalDish[] } | null;
  readonly kitchen: Kitchen;
  readonly talk: Talk;
}

export interface RivalDish extends MenuItem {
  readonly ourPrice: number | null;
}

export interface View {
  readonly games: readonly GameRow[];
  readonly tables: readonly string[];
  /** Null until a player has started one. */
  readonly game: GameView | null;
}

export function viewOf(archive: Archive, selection: Selection, now: number): View {
  const games = archive.games();
  const view = (game: StoredGame): GameView =>
    gameView(game, game.gameId === games[0]?.gameId, selection, now);
  return {
    games,
    tables: Object.keys(TABLE_SCHEMAS),
    game: games.length > 0 ? archive.read(selection.game, view) : null,
  };
}

function gameView(game: StoredGame, isLatest: boolean, selection: Selection, now: number): GameView {
  const { gameId, restaurantId: ourId, tables } = game;
  const liveState = loadLiveState(tables);
  const summaries = tables.turn_summary.find({}, { orderBy: "turnId" });
  const lastTurn = liveState.turn ?? summaries.at(-1)?.turnId ?? null;
  const turn = selection.turn ?? lastTurn;
  const turnId = turn ?? -1;
  const settled = summaries.filter((summary) => summary.turnId <= turnId);
  const last = settled.at(-1);
  const race = raceOf(game, turnId);
  const fieldAt = memoize((upTo: number) => fieldOf(game, upTo));

  const field = fieldAt(turnId);
  const rivalId =
    selection.rival ?? race?.rival.restaurantId ?? field?.plays.find(({ id }) => id !== ourId)?.id;
  const ourPrices = new Map(field?.menus.get(ourId)?.map(({ name, price }) => [name, price]));
  const dishes = (field?.menus.get(rivalId ?? -1) ?? []).map((dish) => {
    return { ...dish, ourPrice: ourPrices.get(dish.name) ?? null };
  });

  const finished = race && fieldAt(race.us.turnId);
  const finishedPlay = (id?: number): Play | undefined => finished?.plays.find((play) => play.id === id);
  const [us, rival] = [ourId, race?.rival.restaurantId].map(finishedPlay);
  const withLastResult = (play: Play): Play => ({
    ...play,
    ...pick(finishedPlay(play.id) ?? play, ["profit", "orders"]),
  });

  return {
    gameId,
    ourId,
    turn,
    turns: lastTurn === null ? [] : range(Math.min(summaries[0]?.turnId ?? lastTurn, lastTurn), lastTurn + 1),
    live: isLatest
      ? {
          ...pick(liveState, ["turn", "phase"]),
          connection: connectionOf(liveState, now),
          alerts: alertsOf(liveState, tables, now),
        }
      : null,
    race,
    results: settled.map((summary) => pick(summary, RESULT)),
    notes: last ? pick(last, ["turnId", "notes", "nudge"]) : null,
    leaks: leaksOf(settled.slice(-RECENT_TURNS)),
    duel: finished && us && rival ? { turn: finished.turn, us, rival, edge: edgeOf(us, rival) } : null,
    field: field && { turn: field.turn, plays: field.plays.map(withLastResult) },
    rivalMenu: rivalId === undefined ? null : { id: rivalId, dishes },
    kitchen: kitchenOf(
      tables,
      turnId,
      turn === liveState.turn && liveState.phase === "serving" ? liveState.stock : undefined,
    ),
    talk: talkOf(tables, turnId),
  };
}
