import { comesBefore, type Phase } from "../../../game/phases.ts";
import { messageFromEvent } from "../../../graph/from-event.ts";
import type { MessageOf } from "../../../nodes/messages.ts";
import type { Find } from "./shapes.ts";

/** What a saved stream holds of one turn. */
export interface HeardTurn {
  /** 1, and one more after each reset. */
  game: number;
  turn: number;
  /** Its start is not in the stream, or came with no number. */
  isNumberInferred: boolean;
  orders: MessageOf<"client_spawned">["data"][];
  letters: { readonly phase: Phase; readonly message: MessageOf<"new_message"> }[];
}

/** Where in the stream a reply was saved. */
export interface Position {
  readonly game: number;
  readonly heard?: HeardTurn | undefined;
  readonly phase: Phase;
}

/** Cuts the events into turns. They may start in mid-turn, and a phase that goes back means that a start was lost. */
export function cutIntoTurns(
  finds: readonly Find[],
  isTimed: boolean,
): { turns: HeardTurn[]; positions: Map<Find, Position> } {
  const turns: HeardTurn[] = [];
  const positions = new Map<Find, Position>();
  let now: Position = { game: 1, phase: "speaking" };
  let hasPlayed = false;
  const streams = new Set(finds.flatMap(({ kind, file }) => (kind === "event" ? file : [])));

  function begin(phase: Phase, turn?: number | null): HeardTurn {
    const last = turns.findLast(({ game, isNumberInferred }) => game === now.game && !isNumberInferred);
    // A number that goes back means that a reset was lost.
    const game = now.game + Number(Boolean(turn && last && turn < last.turn));
    const heard = { game, turn: turn ?? 0, isNumberInferred: !turn, orders: [], letters: [] };
    turns.push(heard);
    now = { game, heard, phase };
    return heard;
  }
  function enter(phase: Phase, { place }: Find): HeardTurn {
    const { heard } = now;
    const isLater = heard && !heard.isNumberInferred && (place.turn ?? 0) > heard.turn;
    // A team that missed a turn's start goes on logging the number of the turn before.
    if (!heard || isLater || comesBefore(phase, now.phase))
      return begin(phase, !heard || isLater ? place.turn : null);
    now = { ...now, phase };
    return heard;
  }

  for (const find of finds) {
    const message = find.kind === "event" ? messageFromEvent(find.value) : undefined;
    if ((isTimed && find.place.time) || streams.has(find.file)) positions.set(find, now);
    if (message?.type === "game_reset") {
      now = { game: now.game + Number(hasPlayed), phase: "speaking" };
      hasPlayed = false;
      continue;
    }
    if (message?.type === "game_started") {
      const turn = message.data.turn_id ?? (find.place.turn === now.heard?.turn ? null : find.place.turn);
      const isRepeat =
        now.heard && (turn ? turn === now.heard.turn : now.phase === "speaking") && now.phase !== "stopped";
      if (!isRepeat) begin("speaking", turn);
    } else if (message?.type === "game_phase_changed") {
      // The end of a turn of which nothing else was heard is no turn.
      if (now.heard || message.data.phase !== "stopped") enter(message.data.phase, find);
    } else if (message?.type === "client_spawned") enter("serving", find).orders.push(message.data);
    else if (message?.type === "new_message")
      enter(now.phase, find).letters.push({ phase: now.phase, message });
    hasPlayed ||= now.heard !== undefined || find.kind === "meal" || find.kind === "bid";
  }
  numberTurns(turns, finds);
  return { turns, positions };
}

/** A turn with no number takes that of its customers' meals, or else follows the one before. */
function numberTurns(turns: readonly HeardTurn[], finds: readonly Find[]): void {
  const turnsOfMeals = new Map<string, number[]>();
  for (const { kind, value, place } of finds) {
    const key = kind === "meal" && `${value.customer.name}\n${value.request}`;
    if (key && place.turn) turnsOfMeals.set(key, [...(turnsOfMeals.get(key) ?? []), place.turn]);
  }
  for (const game of new Set(turns.map((turn) => turn.game))) {
    const own = turns.filter((turn) => turn.game === game);
    let previous = 0;
    for (const heard of own) {
      const [first] = heard.orders;
      const ofMeals = turnsOfMeals.get(`${first?.clientName}\n${first?.orderText}`);
      heard.turn ||= ofMeals?.find((turn) => turn > previous) ?? 0;
      previous = heard.turn || previous;
    }
    // Those that the stream starts with lead up to the first that has a number.
    const first = own.findIndex(({ turn }) => turn > 0);
    previous = (own[first]?.turn ?? 0) - first - 1;
    for (const heard of own) previous = heard.turn ||= Math.max(previous + 1, 1);
  }
}
