import { comesBefore, PHASES, type Phase, USUAL_PHASE_MS } from "../../game/phases.ts";
import type { LiveState } from "../../memory/live-state.ts";
import { type MessageOf, type Outgoing, send } from "../../memory/messages.ts";
import { moment } from "../../memory/moment.ts";
import type { Dependencies } from "../dependencies.ts";

// The only writer of the turn and the phase. It does no I/O, so the other lanes can afford to wait for it.

/**
 * Nothing else would tell us that the event ending one of these phases was lost. At this many times its last
 * length, the next phase is still running. Lengths vary, so we look only on a server that has lost events before.
 */
const OVERDUE_AT: Partial<Record<Phase, number>> = { speaking: 1.6, closed_bid: 1.35 };

export function onGameStarted(turn: number | null, deps: Dependencies): Outgoing[] {
  const { liveState } = deps.memory;
  const isSure = !liveState.doubt.turn && !liveState.doubt.phase;
  if (turn === null) {
    if (isSure && liveState.phase === "speaking") return [];
    return [...announce(liveState.turn, "speaking", deps, { turn: true }), send("locate", {})];
  }
  if (turn === liveState.turn && isSure && liveState.phase !== "stopped") return [];
  // Turns only go forward, so this one belongs to a game whose reset we missed.
  if (turn < (liveState.turn ?? turn) || (turn === liveState.turn && liveState.phase !== "speaking"))
    deps.startNewGame();
  return announce(turn, "speaking", deps, { turn: false });
}

export function onPhaseChanged(phase: Phase, deps: Dependencies): Outgoing[] {
  const { liveState, service } = deps.memory;
  const wasHeard = liveState.announcedAt !== null && !liveState.doubt.phase;
  if (phase === liveState.phase && wasHeard) return [];
  const skipsOne = liveState.phase !== null && PHASES.indexOf(phase) > PHASES.indexOf(liveState.phase) + 1;
  if (wasHeard && (skipsOne || (phase === "stopped" && service.tickets.length > service.ordersHeard))) {
    liveState.set({ losesEvents: true });
  }
  const goesBack = liveState.phase !== null && comesBefore(phase, liveState.phase);
  // Either an old event came again, or the end of a turn went missing.
  if (goesBack && wasHeard && liveState.phase !== "stopped") return startDoubting(liveState);
  const turnInDoubt = liveState.doubt.turn || goesBack || liveState.turn === null;
  const sent = announce(liveState.turn, phase, deps, { turn: turnInDoubt });
  return turnInDoubt ? [send("locate", {})] : sent;
}

export function onReset(deps: Dependencies): Outgoing[] {
  if (deps.memory.liveState.turn !== null) deps.startNewGame();
  return announce(null, "stopped", deps, { turn: false });
}

export function onEventsMissed({ memory }: Dependencies): Outgoing[] {
  memory.service.ordersHeard = Number.NaN;
  return startDoubting(memory.liveState);
}

export function onPhaseOverdue(
  { turn, phase }: MessageOf<"phase_overdue">["data"],
  deps: Dependencies,
): Outgoing[] {
  const { liveState } = deps.memory;
  if (liveState.turn !== turn || liveState.phase !== phase) return [];
  const isLocating = liveState.doubt.turn || liveState.doubt.phase;
  return [
    ...(isLocating ? [] : startDoubting(liveState)),
    send("phase_overdue", { turn, phase }, lengthOf(liveState, phase) / 3),
  ];
}

/** An event that came while we looked has the last word. */
export function onLocated(found: MessageOf<"located">["data"], deps: Dependencies): Outgoing[] {
  const { doubt, turn: knownTurn, phase: knownPhase, announcedAt } = deps.memory.liveState;
  if (found.gap !== doubt.gap || (!doubt.turn && !doubt.phase)) return [];
  // The look found no turn under way, and then one was announced.
  if (found.turn === null && found.phase === "stopped" && !doubt.phase) return [send("locate", {})];
  const turn = doubt.turn ? found.turn : knownTurn;
  const phase = doubt.phase ? found.phase : knownPhase;
  // A turn that goes back, or a settled one that starts again, belongs to a game whose reset we missed.
  const startsAgain =
    (phase === "speaking" || phase === "closed_bid") &&
    deps.memory.tables.turn_summary.count({ turnId: turn ?? -1 }) > 0;
  if (startsAgain || (knownTurn !== null && (turn ?? -1) < knownTurn)) deps.startNewGame();

  const { memory } = deps;
  const stillHeard = !doubt.phase || (turn === knownTurn && phase === knownPhase);
  memory.enter(turn, phase);
  memory.liveState.set({
    doubt: { gap: memory.liveState.doubt.gap, turn: false, phase: false },
    announcedAt: stillHeard ? announcedAt : null,
  });
  deps.log.info({ turn, phase }, "worked out the turn and the phase");
  return begin(memory.liveState, doubt.phase && found.mayBeBidding);
}

function startDoubting(liveState: LiveState): Outgoing[] {
  liveState.set({ doubt: { gap: liveState.doubt.gap + 1, turn: true, phase: true } });
  return [send("locate", {})];
}

function announce(
  turn: number | null,
  phase: Phase,
  { memory, log }: Dependencies,
  doubt: { turn: boolean },
): Outgoing[] {
  const { liveState } = memory;
  const { phase: ended, announcedAt } = liveState;
  if (
    ended &&
    announcedAt !== null &&
    turn === liveState.turn &&
    PHASES[PHASES.indexOf(ended) + 1] === phase
  ) {
    liveState.set({ phaseMs: { ...liveState.phaseMs, [ended]: moment() - announcedAt } });
  }
  // A turn that may just have begun outdates a search for the last one.
  const gap = liveState.doubt.gap + Number(doubt.turn && ended !== null && comesBefore(phase, ended));
  memory.enter(turn, phase);
  liveState.set({ announcedAt: moment(), doubt: { gap, turn: doubt.turn, phase: false } });
  log.debug({ turn, phase }, "a phase began");
  return doubt.turn ? [] : begin(liveState, false);
}

function begin(liveState: LiveState, mayBeBidding: boolean): Outgoing[] {
  const { turn, phase, announcedAt } = liveState;
  if (turn === null || phase === null) return [];
  const change = send("phase_change", { turn, phase, mayBeBidding });
  const overdueAt = OVERDUE_AT[phase];
  if (!overdueAt || !liveState.losesEvents) return [change];
  const length = lengthOf(liveState, phase);
  const dueIn = (announcedAt ?? moment()) + overdueAt * length - moment();
  return [change, send("phase_overdue", { turn, phase }, Math.round(Math.max(dueIn, length / 3)))];
}

function lengthOf(liveState: LiveState, phase: Phase): number {
  return Math.max(liveState.phaseMs[phase] ?? USUAL_PHASE_MS[phase], 300);
}
