import { PHASES, USUAL_PHASE_MS } from "../../game/phases.ts";
import { seededRandom } from "../../game/random.ts";
import { type ChangeOptions, LANGUAGES, WORDINGS } from "../arena/changes/change.ts";
import { CHANGE_KINDS, kindOf } from "../arena/changes/kinds.ts";
import { pick } from "../arena/draw.ts";

export const SIMULATED_KINDS = Object.keys(CHANGE_KINDS).filter(
  (kind) => kindOf({ kind }).phases?.length !== 0,
);

/**
 * A change in a game's first or second turn, with the kinds taken in rotation. A third of the limits are lifted
 * for the third turn, and half of the changes to the recipes come with a failing /bid_history.
 */
export function drawChanges(
  seed: number,
  firstTurn: number,
  kinds: readonly string[] = SIMULATED_KINDS,
): ChangeOptions[] {
  const random = seededRandom(seed, "changes");
  const oneOf = <const Value>(values: readonly Value[]): Value => pick(values, random());
  const kind = kinds[seed % kinds.length] ?? "";
  const { phases = PHASES, limits, notice } = kindOf({ kind });
  const phase = oneOf(phases);
  const turn = firstTurn + (phase === "stopped" ? 0 : oneOf([0, 1, 1]));
  const at = { turn, phase, afterMs: oneOf([0, Math.round(random() * USUAL_PHASE_MS[phase])]) };
  const change = { kind, at, wording: oneOf(WORDINGS), language: oneOf(LANGUAGES), shown: random() < 0.25 };
  if (limits && random() < 1 / 3) return [{ ...change, until: firstTurn + 2 }];
  return notice === "new_recipes" && random() < 0.5 ? [change, { kind: "failingRead", at }] : [change];
}
