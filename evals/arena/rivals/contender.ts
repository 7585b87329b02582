import { partition } from "es-toolkit";
import { fitBasket } from "../../../strategy/basket.ts";
import type { StrategyEngine, View } from "../../../strategy/engine.ts";
import { historyOf } from "../../../strategy/learner.ts";
import type { Plan } from "../../../strategy/plan.ts";
import type { TurnRecord } from "../../../strategy/strategy.ts";
import type { Game } from "../rules/state.ts";
import { teamOf } from "../rules/table.ts";
import { viewOf, watchService } from "./view.ts";

/** How often a strategy is asked whether to close. */
export const LOOK_EVERY_MS = 4000;

/** A restaurant that the arena itself runs by a strategy: a rival that reacts, or an entrant in a tournament. */
export interface Contender {
  readonly id: number;
  readonly engine: StrategyEngine;
  records: TurnRecord[];
  /** The turn under way. */
  turn?: {
    plan: Plan;
    auction: TurnRecord["ourAuction"];
    /** When it was last asked whether to close, and its orders by then. */
    lastLook: { at: number; orders: number };
    record?: () => TurnRecord;
  };
}

function viewFor(game: Game, { id, records }: Contender): View {
  return viewOf(game, id, historyOf(records));
}

export function bidForContenders(game: Game): void {
  for (const contender of game.contenders) {
    const team = teamOf(game, contender.id);
    const plan = contender.engine.plan(viewFor(game, contender));
    team.bids = fitBasket(plan.bids, team.balance);
    contender.turn = { plan, auction: null, lastLook: { at: 0, orders: 0 } };
  }
}

export function noteAuctions(game: Game): void {
  for (const { id, turn } of game.contenders) {
    const { bids, stock } = teamOf(game, id);
    if (turn && bids.length > 0) turn.auction = { bids, won: { ...stock } };
  }
}

/** Seats choose their menus all at once. Then so do the rivals, who see those menus, as they could on the wire. */
export function openContenders(game: Game): void {
  for (const group of partition(game.contenders, ({ id }) => teamOf(game, id).rival === null)) {
    for (const contender of group) {
      const { turn, engine } = contender;
      if (turn) turn.plan = engine.replan(viewFor(game, contender), turn.plan);
    }
    for (const { id, turn } of group) {
      const menu = turn?.plan.menu.map(({ name, price }) => ({ name, price })) ?? [];
      // The server takes no empty menu.
      Object.assign(teamOf(game, id), menu.length > 0 ? { menu, isOpen: true } : { isOpen: false });
    }
  }
  for (const { id, turn } of game.contenders) if (turn) turn.record = watchService(game, id, turn.auction);
}

/** Asks those that have had an order since their last look whether to close. */
export function mindDoors(game: Game): void {
  const { now } = game.state;
  for (const contender of game.contenders) {
    const { turn, engine } = contender;
    const team = teamOf(game, contender.id);
    const { orders } = team.audit;
    if (!turn || !team.isOpen || orders === turn.lastLook.orders || now - turn.lastLook.at < LOOK_EVERY_MS)
      continue;
    turn.lastLook = { at: now, orders };
    if (engine.shouldClose(viewFor(game, contender), turn.plan)) team.isOpen = false;
  }
}

export function recordTurns(game: Game): void {
  for (const { turn, records } of game.contenders) if (turn?.record) records.push(turn.record());
}
