import { memoize } from "es-toolkit";
import { TURNS_ON_RECORD } from "../../game/rules.ts";
import type { GameClient } from "../../tools/game/client.ts";
import { isPermanent } from "../../tools/game/request-error.ts";

const MAX_TURN = 30_000;

/**
 * No read gives the turn, but `/meals` answers only for the current one and the two before. So we look for
 * any turn that answers, onward from the last one known and from the first, and climb to the newest.
 */
export async function findTurn(
  client: GameClient,
  lastKnown: number | null,
  isStillWanted: () => boolean,
): Promise<number | null> {
  const answers = memoize(async (turn: number): Promise<boolean> => {
    try {
      await client.read.meals(turn, client.restaurantId, { urgency: "customer", retries: 8 });
      return true;
    } catch (error) {
      if (isPermanent(error)) return false;
      throw error;
    }
  });

  /** A server that answers for turns to come may still refuse old ones. If not, nothing tells the turn. */
  async function countFromOldest(start: number): Promise<number> {
    if (await answers(1)) return lastKnown ?? start;
    let [refused, answered] = [1, start];
    while (answered - refused > 1) {
      // The oldest turn on record is most often just behind, so look there before halving.
      const near = answered - TURNS_ON_RECORD - 1;
      const turn = answered === start && near > refused ? near : Math.floor((refused + answered) / 2);
      if (await answers(turn)) answered = turn;
      else refused = turn;
    }
    return refused + TURNS_ON_RECORD;
  }

  for (const start of candidates(lastKnown)) {
    if (!isStillWanted()) break;
    if (!(await answers(start))) continue;
    let turn = start;
    while (turn < start + TURNS_ON_RECORD - 1 && (await answers(turn + 1))) turn++;
    const mayAnswerAhead = turn === start + TURNS_ON_RECORD - 1 && (await answers(turn + MAX_TURN));
    return mayAnswerAhead ? countFromOldest(start) : turn;
  }
  return null;
}

function* candidates(lastKnown: number | null): Generator<number> {
  // Asked in this order, the same turn and the next each take two reads.
  if (lastKnown !== null) yield* [lastKnown + 1, lastKnown];
  for (let step = 0; step < MAX_TURN; step += TURNS_ON_RECORD) {
    if (lastKnown !== null) yield lastKnown + 1 + TURNS_ON_RECORD + step;
    if (lastKnown === null || step + 1 < lastKnown) yield step + 1;
  }
}
