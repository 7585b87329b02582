import { comesBefore, PHASES, type Phase, USUAL_PHASE_MS } from "../../game/phases.ts";
import { reopenBooks } from "../../memory/ledger.ts";
import type { LiveState } from "../../memory/live-state.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { clockOf } from "../channels.ts";
import type { Dependencies } from "../dependencies.ts";
import { type DataOf, type Outgoing, outgoing } from "../messages.ts";
import { byMessage, type Step } from "../step.ts";

/**
 * Nothing else would tell us that the event ending one of these phases was lost. At this many times its last
 * length, the next phase is still running. Lengths vary, so we look only on a server that has lost events before.
 */
const OVERDUE_AT: Partial<Record<Phase, number>> = { speaking: 1.6, closed_bid: 1.35 };

const keepTime = byMessage<"timekeeper">({
  game_started: onGameStarted,
  game_phase_changed: onPhaseChanged,
  game_reset: (_, deps) => onReset(deps),
  another_game: onAnotherGame,
  events_missed: (_, deps) => onEventsMissed(deps),
  unknown_phase: onUnknownPhase,
  phase_overdue: onPhaseOverdue,
  resynced: onResynced,
});

/** The only writer of the turn and the phase. It does no I/O, so the other lanes can afford to wait for it. */
export const timekeeper: Step = async (state, deps) => ({
  ...(await keepTime(state, deps)),
  clock: clockOf(deps.memory),
});

function onGameStarted({ turn_id: turn }: DataOf<"game_started">, deps: Dependencies): Outgoing[] {
  const { liveState } = deps.memory;
  const isSure = !liveState.needsResync.turn && !liveState.needsResync.phase;
  if (turn === null) {
    if (isSure && liveState.phase === "speaking") return [];
    return [...announce(liveState.turn, "speaking", deps, { turn: true }), outgoing("resync", {})];
  }
  if (turn === liveState.turn && isSure && liveState.phase !== "stopped") return [];
  // Turns only go forward, so this one belongs to a game whose reset we missed.
  if (turn < (liveState.turn ?? turn) || (turn === liveState.turn && liveState.phase !== "speaking"))
    deps.startNewGame();
  else if (isSure && liveState.phase === "stopped" && liveState.turn !== null && turn > liveState.turn + 1)
    liveState.set({ skipped: { from: liveState.turn, to: turn } });
  return announce(turn, "speaking", deps, { turn: false });
}

function onPhaseChanged({ phase }: DataOf<"game_phase_changed">, deps: Dependencies): Outgoing[] {
  const { liveState, service, ledger } = deps.memory;
  const wasHeard = liveState.announcedAt !== null && !liveState.needsResync.phase;
  if (phase === liveState.phase && wasHeard) return [];
  const skipsOne = liveState.phase !== null && PHASES.indexOf(phase) > PHASES.indexOf(liveState.phase) + 1;
  if (wasHeard && (skipsOne || (phase === "stopped" && service.tickets.length > service.ordersHeard))) {
    liveState.set({ losesEvents: true });
  }
  const goesBack = liveState.phase !== null && comesBefore(phase, liveState.phase);
  // With no bid placed there is nothing to lose by believing it: the wait may have come before the auction.
  const isAuctionDue = phase === "closed_bid" && liveState.phase === "waiting" && !ledger?.bids;
  // Either an old event came again, or the end of a turn went missing.
  if (goesBack && wasHeard && liveState.phase !== "stopped" && !isAuctionDue) return startResync(liveState);
  const isTurnUnsure = liveState.needsResync.turn || goesBack || liveState.turn === null;
  const sent = announce(liveState.turn, phase, deps, { turn: isTurnUnsure });
  return isTurnUnsure ? [outgoing("resync", {})] : sent;
}

function onReset(deps: Dependencies): Outgoing[] {
  if (deps.memory.liveState.turn !== null) deps.startNewGame();
  return announce(null, "stopped", deps, { turn: false });
}

/** What the events have said of the turn and the phase holds for the new game too. */
function onAnotherGame({ game }: DataOf<"another_game">, deps: Dependencies): Outgoing[] {
  const { gameId, liveState: old } = deps.memory;
  if (game !== gameId) return [];
  const { turn, phase, announcedAt, needsResync, turnFound } = old;
  deps.startNewGame();
  const { memory } = deps;
  memory.notify({
    kind: "new_game",
    subject: "balance",
    text: `Our balance does not follow from the books of game ${game}, and is that of a restaurant which has yet to play. So this is a new game, and nothing is learned from the old one.`,
  });
  memory.liveState.set({ turnFound });
  if (needsResync.turn || needsResync.phase || announcedAt === null) return startResync(memory.liveState);
  memory.enter(turn, phase);
  memory.liveState.set({ announcedAt, needsResync });
  return begin(memory, false);
}

function onEventsMissed({ memory }: Dependencies): Outgoing[] {
  memory.service.ordersHeard = Number.NaN;
  memory.service.followed.clear();
  memory.liveState.set({ mayBeAnotherGame: true });
  return startResync(memory.liveState);
}

/** It may be a known phase under a new name, so we try what it allows. No event was lost, so the turn stands. */
function onUnknownPhase({ name }: DataOf<"unknown_phase">, { memory }: Dependencies): Outgoing[] {
  const { liveState } = memory;
  memory.notify({
    kind: "unknown_phase",
    subject: name,
    text: `The server announced a phase that Opuscoli does not know: ${JSON.stringify(name)}. It is played as the known phase that allows the same calls, or else waited out. Check that turns still earn.`,
  });
  liveState.set({ isInUnknownPhase: true });
  return startResync(liveState, liveState.needsResync.turn || liveState.turn === null);
}

function onPhaseOverdue({ turn, phase }: DataOf<"phase_overdue">, deps: Dependencies): Outgoing[] {
  const { liveState } = deps.memory;
  if (liveState.turn !== turn || liveState.phase !== phase) return [];
  const isResyncing = liveState.needsResync.turn || liveState.needsResync.phase;
  return [
    ...(isResyncing ? [] : startResync(liveState)),
    outgoing("phase_overdue", { turn, phase }, lengthOf(liveState, phase) / 3),
  ];
}

/** An event that came while we looked has the last word. */
function onResynced(found: DataOf<"resynced">, deps: Dependencies): Outgoing[] {
  const { needsResync: unsure, turn: knownTurn, phase: knownPhase, announcedAt } = deps.memory.liveState;
  if (found.gap !== unsure.gap || (!unsure.turn && !unsure.phase)) return [];
  // The look found no turn under way, and then one was announced.
  if (found.turn === null && found.phase === "stopped" && !unsure.phase) return [outgoing("resync", {})];
  const turn = unsure.turn ? found.turn : knownTurn;
  const phase = unsure.phase ? found.phase : knownPhase;
  if (turn !== null && turn === knownTurn && !unsure.phase && wasOnlyPaused(deps.memory, turn))
    reopenBooks(deps.memory.tables, turn);
  // A turn that goes back, or a settled one that starts again, belongs to a game whose reset we missed.
  const startsAgain =
    (phase === "speaking" || phase === "closed_bid") &&
    deps.memory.tables.turn_summary.count({ turnId: turn ?? -1 }) > 0;
  if (startsAgain || (knownTurn !== null && (turn ?? -1) < knownTurn)) deps.startNewGame();

  const { memory } = deps;
  const stillHeard = !unsure.phase || (turn === knownTurn && phase === knownPhase);
  memory.enter(turn, phase);
  memory.liveState.set({
    needsResync: { gap: memory.liveState.needsResync.gap, turn: false, phase: false },
    announcedAt: stillHeard ? announcedAt : null,
  });
  deps.log.info({ turn, phase }, "worked out the turn and the phase");
  return begin(memory, unsure.phase && found.mayBeBidding);
}

/** A turn that seemed to end before its service, and of which a phase has been announced since. */
function wasOnlyPaused({ liveState, service, tables }: GameMemory, turnId: number): boolean {
  const isUnderWay = liveState.phase !== "speaking" && liveState.phase !== "stopped";
  const hasServed =
    service.tickets.length > 0 || tables.intel_restaurant_snapshots.count({ turnId, stage: "service" }) > 0;
  return isUnderWay && !hasServed;
}

function startResync(liveState: LiveState, isTurnUnsure = true): Outgoing[] {
  liveState.set({ needsResync: { gap: liveState.needsResync.gap + 1, turn: isTurnUnsure, phase: true } });
  return [outgoing("resync", {})];
}

function announce(
  turn: number | null,
  phase: Phase,
  { memory, log }: Dependencies,
  unsure: { turn: boolean },
): Outgoing[] {
  const { liveState } = memory;
  const { phase: ended, announcedAt } = liveState;
  if (
    ended &&
    announcedAt !== null &&
    turn === liveState.turn &&
    PHASES[PHASES.indexOf(ended) + 1] === phase
  ) {
    liveState.set({ phaseMs: { ...liveState.phaseMs, [ended]: memory.now() - announcedAt } });
  }
  // A turn that may just have begun outdates a search for the last one.
  const gap = liveState.needsResync.gap + Number(unsure.turn && ended !== null && comesBefore(phase, ended));
  memory.enter(turn, phase);
  liveState.set({
    announcedAt: memory.now(),
    isInUnknownPhase: false,
    needsResync: { gap, turn: unsure.turn, phase: false },
  });
  log.debug({ turn, phase }, "a phase began");
  return unsure.turn ? [] : begin(memory, false);
}

function begin(memory: GameMemory, mayBeBidding: boolean): Outgoing[] {
  const { liveState } = memory;
  const { turn, phase, announcedAt } = liveState;
  if (turn === null || phase === null) return [];
  const change = outgoing("phase_change", { turn, phase, mayBeBidding });
  const overdueAt = OVERDUE_AT[phase];
  if (!overdueAt || !liveState.losesEvents) return [change];
  const length = lengthOf(liveState, phase);
  const dueIn = (announcedAt ?? memory.now()) + overdueAt * length - memory.now();
  return [change, outgoing("phase_overdue", { turn, phase }, Math.round(Math.max(dueIn, length / 3)))];
}

function lengthOf(liveState: LiveState, phase: Phase): number {
  return Math.max(liveState.phaseMs[phase] ?? USUAL_PHASE_MS[phase], 300);
}
