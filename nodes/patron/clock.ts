import { comesBefore, PHASES, type Phase, USUAL_PHASE_MS } from "../../game/phases.ts";
import type { Board } from "../../memory/board.ts";
import { type MessageOf, type Outgoing, send } from "../../memory/messages.ts";
import { moment } from "../../memory/moment.ts";
import type { House } from "../house.ts";

// The only writer of the turn and the phase. It does no I/O, so the other lanes can afford to wait for it.

/**
 * Nothing else would tell us that the event ending one of these phases was lost. At this many times its last
 * length, the next phase is still running. Lengths vary, so we look only on a server that has lost events before.
 */
const OVERDUE_AT: Partial<Record<Phase, number>> = { speaking: 1.6, closed_bid: 1.35 };

export function onGameStarted(turn: number | null, house: House): Outgoing[] {
  const { board } = house.memory;
  const isSure = !board.doubt.turn && !board.doubt.phase;
  if (turn === null) {
    if (isSure && board.phase === "speaking") return [];
    return [...announce(board.turn, "speaking", house, { turn: true }), send("locate", {})];
  }
  if (turn === board.turn && isSure && board.phase !== "stopped") return [];
  // Turns only go forward, so this one belongs to a game whose reset we missed.
  if (turn < (board.turn ?? turn) || (turn === board.turn && board.phase !== "speaking"))
    house.startNewGame();
  return announce(turn, "speaking", house, { turn: false });
}

export function onPhaseChanged(phase: Phase, house: House): Outgoing[] {
  const { board, pass } = house.memory;
  const wasHeard = board.announcedAt !== null && !board.doubt.phase;
  if (phase === board.phase && wasHeard) return [];
  const skipsOne = board.phase !== null && PHASES.indexOf(phase) > PHASES.indexOf(board.phase) + 1;
  if (wasHeard && (skipsOne || (phase === "stopped" && pass.tickets.length > pass.ordersHeard))) {
    board.set({ losesEvents: true });
  }
  const goesBack = board.phase !== null && comesBefore(phase, board.phase);
  // Either an old event came again, or the end of a turn went missing.
  if (goesBack && wasHeard && board.phase !== "stopped") return startDoubting(board);
  const turnInDoubt = board.doubt.turn || goesBack || board.turn === null;
  const sent = announce(board.turn, phase, house, { turn: turnInDoubt });
  return turnInDoubt ? [send("locate", {})] : sent;
}

export function onReset(house: House): Outgoing[] {
  if (house.memory.board.turn !== null) house.startNewGame();
  return announce(null, "stopped", house, { turn: false });
}

export function onEventsMissed({ memory }: House): Outgoing[] {
  memory.pass.ordersHeard = Number.NaN;
  return startDoubting(memory.board);
}

export function onPhaseOverdue(
  { turn, phase }: MessageOf<"phase_overdue">["data"],
  house: House,
): Outgoing[] {
  const { board } = house.memory;
  if (board.turn !== turn || board.phase !== phase) return [];
  const isLocating = board.doubt.turn || board.doubt.phase;
  return [
    ...(isLocating ? [] : startDoubting(board)),
    send("phase_overdue", { turn, phase }, lengthOf(board, phase) / 3),
  ];
}

/** An event that came while we looked has the last word. */
export function onLocated(found: MessageOf<"located">["data"], house: House): Outgoing[] {
  const { doubt, turn: knownTurn, phase: knownPhase, announcedAt } = house.memory.board;
  if (found.gap !== doubt.gap || (!doubt.turn && !doubt.phase)) return [];
  // The look found no turn under way, and then one was announced.
  if (found.turn === null && found.phase === "stopped" && !doubt.phase) return [send("locate", {})];
  const turn = doubt.turn ? found.turn : knownTurn;
  const phase = doubt.phase ? found.phase : knownPhase;
  // A turn that goes back, or a settled one that starts again, belongs to a game whose reset we missed.
  const startsAgain =
    (phase === "speaking" || phase === "closed_bid") &&
    house.memory.tables.turn_summary.count({ turnId: turn ?? -1 }) > 0;
  if (startsAgain || (knownTurn !== null && (turn ?? -1) < knownTurn)) house.startNewGame();

  const { memory } = house;
  const stillHeard = !doubt.phase || (turn === knownTurn && phase === knownPhase);
  memory.enter(turn, phase);
  memory.board.set({
    doubt: { gap: memory.board.doubt.gap, turn: false, phase: false },
    announcedAt: stillHeard ? announcedAt : null,
  });
  house.log.info({ turn, phase }, "worked out the turn and the phase");
  return begin(memory.board, doubt.phase && found.mayBeBidding);
}

function startDoubting(board: Board): Outgoing[] {
  board.set({ doubt: { gap: board.doubt.gap + 1, turn: true, phase: true } });
  return [send("locate", {})];
}

function announce(
  turn: number | null,
  phase: Phase,
  { memory, log }: House,
  doubt: { turn: boolean },
): Outgoing[] {
  const { board } = memory;
  const { phase: ended, announcedAt } = board;
  if (ended && announcedAt !== null && turn === board.turn && PHASES[PHASES.indexOf(ended) + 1] === phase) {
    board.set({ phaseMs: { ...board.phaseMs, [ended]: moment() - announcedAt } });
  }
  // A turn that may just have begun outdates a search for the last one.
  const gap = board.doubt.gap + Number(doubt.turn && ended !== null && comesBefore(phase, ended));
  memory.enter(turn, phase);
  board.set({ announcedAt: moment(), doubt: { gap, turn: doubt.turn, phase: false } });
  log.debug({ turn, phase }, "a phase began");
  return doubt.turn ? [] : begin(board, false);
}

function begin(board: Board, mayBeBidding: boolean): Outgoing[] {
  const { turn, phase, announcedAt } = board;
  if (turn === null || phase === null) return [];
  const change = send("phase_change", { turn, phase, mayBeBidding });
  const overdueAt = OVERDUE_AT[phase];
  if (!overdueAt || !board.losesEvents) return [change];
  const length = lengthOf(board, phase);
  const dueIn = (announcedAt ?? moment()) + overdueAt * length - moment();
  return [change, send("phase_overdue", { turn, phase }, Math.round(Math.max(dueIn, length / 3)))];
}

function lengthOf(board: Board, phase: Phase): number {
  return Math.max(board.phaseMs[phase] ?? USUAL_PHASE_MS[phase], 300);
}
