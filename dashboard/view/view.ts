import { pick, sumBy, union } from "es-toolkit";
import type { Phase } from "../../game/phases.ts";
import { describeOrders } from "../../game/standing-orders.ts";
import type { GameRow } from "../../memory/games.ts";
import { loadLiveState } from "../../memory/live-state.ts";
import { bookedProfit } from "../../memory/payments.ts";
import type { TurnSummary } from "../../memory/tables/operating.ts";
import type { Alert, WatchedGame } from "../../tools/alerts/alert.ts";
import { type Connection, connectionOf } from "../../tools/alerts/fault-rules.ts";
import { alertsOf } from "../../tools/alerts/rules.ts";
import { watchedGame } from "../../tools/alerts/stored.ts";
import { explainOrder, type OrderStory } from "../../tools/explain/customer.ts";
import { explainIngredient, type IngredientExplanation } from "../../tools/explain/ingredient.ts";
import { type LimitsInWords, limitsInWords } from "../../tools/explain/limits.ts";
import { checkTurn, storedTurns } from "../../tools/explain/lookup.ts";
import type { Archive, StoredGame } from "../../tools/memory/archive.ts";
import { EXPORTS, type Export } from "../csv.ts";
import { type Kitchen, kitchenOf } from "./kitchen.ts";
import { type Race, RECENT_TURNS, raceOf } from "./race.ts";
import { type Leaks, leaksOf } from "./reasons.ts";
import { type Rivals, rivalsOf } from "./rivals.ts";
import { type Talk, talkOf } from "./talk.ts";

/** What is left out follows the player: the latest game, its current turn, and the rival to beat. */
export interface Selection {
  readonly game?: number;
  readonly turn?: number;
  readonly rival?: number;
  readonly ticket?: number;
  readonly ingredient?: string;
}

const RESULT = ["turnId", "margin", "expectedMargin", "dishesServed", "dishesFailed"] as const;

/** All that the page shows of a game, as it stood in one turn. */
export interface GameView extends Rivals {
  readonly gameId: number;
  readonly ourId: number;
  readonly turn: number | null;
  readonly turns: readonly number[];
  /** The player as it is now; null in an earlier game. */
  readonly live: Live | null;
  readonly race: Race | null;
  readonly totals: Totals | null;
  readonly results: readonly Pick<TurnSummary, (typeof RESULT)[number]>[];
  /** On the last turn that was settled. */
  readonly notes: Pick<TurnSummary, "turnId" | "notes" | "nudge"> | null;
  readonly leaks: Leaks;
  readonly limits: LimitsInWords;
  readonly kitchen: Kitchen;
  /** The selected ticket's, like the ingredient's below. */
  readonly order: OrderStory | null;
  readonly ingredient: IngredientExplanation | null;
  readonly talk: Talk;
}

interface Live {
  readonly turn: number | null;
  readonly phase: Phase | null;
  readonly connection: Connection;
  readonly alerts: readonly Alert[];
}

/** The game so far, as it stood at the end of `turn`. */
interface Totals {
  readonly turn: number;
  readonly balance: number | null;
  readonly profit: number;
  readonly served: number;
  readonly lost: number;
}

export interface View {
  readonly games: readonly GameRow[];
  readonly exports: readonly Export[];
  /** As last set, though no player may have taken them up yet. */
  readonly standingOrders: readonly string[];
  /** Null until a player has started one. */
  readonly game: GameView | null;
}

/** Null unless `opuscoli demo` started the dashboard. */
export type Demo = "playing" | "over" | null;

export function viewOf(archive: Archive, selection: Selection, now: number): View {
  const games = archive.games();
  const view = (game: StoredGame): GameView =>
    gameView(game, game.gameId === games[0]?.gameId, selection, now);
  return {
    games,
    exports: EXPORTS,
    standingOrders: describeOrders(archive.standingOrders()),
    game: games.length > 0 ? archive.read(selection.game, view) : null,
  };
}

function gameView(game: StoredGame, isLatest: boolean, selection: Selection, now: number): GameView {
  const { gameId, restaurantId: ourId, tables } = game;
  if (selection.turn !== undefined) checkTurn(game, selection.turn);
  const liveState = loadLiveState(tables);
  const turns = storedTurns(tables);
  const turn = selection.turn ?? liveState.turn ?? turns.at(-1) ?? null;
  const turnId = turn ?? -1;
  const settled = tables.turn_summary.find({}, { orderBy: "turnId" }).filter((row) => row.turnId <= turnId);
  const last = settled.at(-1);
  const settledIds = settled.map((row) => row.turnId);
  const race = raceOf(game, settledIds);
  const isServing = turn === liveState.turn && liveState.phase === "serving";
  const [ticket] =
    selection.ticket === undefined ? [] : tables.service_log.find({ turnId, ticketId: selection.ticket });

  return {
    gameId,
    ourId,
    turn,
    turns,
    live: isLatest ? liveOf(watchedGame(game), now) : null,
    race,
    totals: totalsOf(settled, race),
    results: settled.map((summary) => pick(summary, RESULT)),
    notes: last ? pick(last, ["turnId", "notes", "nudge"]) : null,
    leaks: leaksOf(tables, union(settledIds.slice(-RECENT_TURNS), turn === null ? [] : [turn])),
    limits: limitsInWords(tables, turnId),
    ...rivalsOf(game, turnId, race, selection.rival),
    kitchen: kitchenOf(game, turnId, isServing ? liveState.stock : undefined),
    order: ticket ? explainOrder(tables, ticket) : null,
    ingredient: selection.ingredient ? explainIngredient(tables, selection.ingredient, turnId) : null,
    talk: talkOf(tables, turnId),
  };
}

function liveOf(game: WatchedGame, now: number): Live {
  const { turn, phase } = game.liveState;
  return { turn, phase, connection: connectionOf(game.liveState, now), alerts: alertsOf(game, now) };
}

/** A turn whose end the player missed has books but no standings, so the totals stop where the standings do. */
function totalsOf(settled: readonly TurnSummary[], race: Race | null): Totals | null {
  const counted = settled.filter(({ turnId }) => turnId <= (race?.us.turnId ?? Infinity));
  const last = counted.at(-1);
  if (!last) return null;
  return {
    turn: last.turnId,
    balance: last.balance,
    profit: sumBy(counted, bookedProfit),
    served: sumBy(counted, ({ dishesServed }) => dishesServed),
    lost: sumBy(counted, ({ dishesFailed }) => dishesFailed ?? 0),
  };
}
