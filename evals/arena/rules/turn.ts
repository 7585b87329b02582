import { countBy, sum } from "es-toolkit";
import { PHASES, type Phase } from "../../../game/phases.ts";
import { TURN_GRANT, TURNS_ON_RECORD } from "../../../game/rules.ts";
import { canCook, totalUnits } from "../../../game/stock.ts";
import { applyChanges, idsSkipped } from "../changes/apply.ts";
import { runExtensions } from "../extension.ts";
import { bidForContenders, noteAuctions, openContenders, recordTurns } from "../rivals/contender.ts";
import { planHostility } from "../rivals/hostile.ts";
import { bidForRivals, openRivals, planShutting } from "../rivals/play.ts";
import { planTrades } from "../rivals/traders.ts";
import { runAuction } from "./auction.ts";
import { openAudit } from "./audit.ts";
import { inviteCrowd } from "./crowd.ts";
import { demandNow, pullOf } from "./demand.ts";
import { loseCustomer } from "./kitchen.ts";
import { turnsPlayed } from "./results.ts";
import type { Game } from "./state.ts";
import { announce, randomFor, schedule, teamOf, wireId } from "./table.ts";

type Stage = (game: Game, phaseMs: number) => void;

function openBooks({ state }: Game): void {
  for (const team of state.teams) {
    if (team.rival === null) team.pastAudits.push(team.audit);
    team.audit = openAudit(state.turn, team.balance);
    team.balance += TURN_GRANT;
    team.kitchen = [];
    if (state.setup.switches.openResets) team.isOpen = false;
  }
}

function forgetOldTurns({ state }: Game): void {
  const isRecent = ({ turn }: { turn: number }): boolean => turn > state.turn - TURNS_ON_RECORD;
  state.orders = state.orders.filter(isRecent);
  state.bidRows = state.bidRows.filter(isRecent);
}

function showMenus(game: Game): void {
  for (const team of game.state.teams) {
    team.audit.openAtService = team.isOpen && team.menu.length > 0;
    team.pull = team.audit.openAtService ? pullOf(demandNow(game), game.catalog, team) : [];
    if (team.rival !== null) continue;
    team.unclaimed = { ...team.stock };
    team.audit.couldCook = game.catalog.recipes.some((recipe) => canCook(recipe, team.stock));
  }
}

function sendEveryoneHome(game: Game): void {
  for (const order of game.state.orders) loseCustomer(game, order);
}

function countSurplusPlates(game: Game): void {
  const { orders, turn, setup } = game.state;
  for (const seat of setup.seats) {
    const { audit, kitchen } = teamOf(game, seat);
    const ours = orders.filter((order) => order.turn === turn && order.restaurantId === seat);
    const wanted = countBy(ours, ({ dish }) => dish);
    const plates = [
      ...kitchen.map(({ dish }) => dish),
      ...ours.flatMap(({ servedDish }) => servedDish ?? []),
    ];
    const cooked = Object.entries(countBy(plates, (dish) => dish));
    audit.surplusPlates = sum(cooked.map(([dish, count]) => Math.max(0, count - (wanted[dish] ?? 0))));
  }
}

function expireEverything({ state }: Game): void {
  for (const entry of state.entries) if (entry.status === "open") entry.status = "cancelled";
  state.queue = [];
  state.offers = [];
  for (const team of state.teams) {
    team.audit.waste = totalUnits(team.stock);
    team.audit.closingBalance = team.balance;
    Object.assign(team, { stock: {}, unclaimed: {}, bids: [], pull: [] });
  }
}

/** What happens as each phase begins, in order. */
const STAGES: Readonly<Record<Phase, readonly Stage[]>> = {
  speaking: [openBooks, forgetOldTurns, planHostility],
  closed_bid: [bidForContenders, bidForRivals],
  waiting: [runAuction, noteAuctions, openRivals, planTrades],
  serving: [openContenders, showMenus, inviteCrowd, planShutting],
  stopped: [sendEveryoneHome, countSurplusPlates, recordTurns, expireEverything],
};

function announcePhase(game: Game, phase: Phase): void {
  const { turnIdInStart, speakingEvent } = game.state.setup.switches;
  if (phase === "speaking") {
    announce(game, "game_started", turnIdInStart ? { turn_id: wireId(game, game.state.turn) } : {});
  }
  if (phase !== "speaking" || speakingEvent) announce(game, "game_phase_changed", { phase });
}

export function beginPhase(game: Game, phase: Phase): void {
  const { state } = game;
  const { phaseMs, switches, turns } = state.setup;
  if (phase === "speaking") {
    const skipped = idsSkipped(game);
    state.skipped += skipped;
    state.turn += 1 + skipped;
  }
  state.phase = phase;
  const length = phaseMs[phase] * (1 + switches.phaseJitter * (2 * randomFor(game, "length", phase)() - 1));
  for (const stage of STAGES[phase]) stage(game, length);
  applyChanges(game);
  announcePhase(game, phase);
  runExtensions(game);
  state.isOver = phase === "stopped" && turnsPlayed(game) >= turns;
  if (!state.isOver)
    schedule(game, length, { kind: "phase", phase: PHASES[PHASES.indexOf(phase) + 1] ?? "speaking" });
}
