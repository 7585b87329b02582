import { uniq } from "es-toolkit";
import type { Place } from "./place.ts";
import type { Find } from "./shapes.ts";

/** Replies saved within this time of one another are of one turn. A real turn takes seven minutes. */
const SAME_TURN_MS = 180_000;

/** For a reply with no turn of its own: the number in its name, else the turn of the nearest reply that has one. */
export function createGuesser(
  finds: readonly Find[],
  firstHeard?: number,
): (index: number) => { turn: number; isBefore: boolean } {
  const namesAreTurns = finds.every(({ place: { turn, number } }) => !turn || !number || turn === number);
  const [previous, next] = [lastDated(finds), lastDated(finds.toReversed()).reverse()];
  const savings = uniq(finds.map(({ file, place }) => place.time ?? file));

  return (index) => {
    const { file, place } = finds[index] as Find;
    if (namesAreTurns && place.number) return { turn: place.number, isBefore: false };
    const [before, after] = [previous[index], next[index]];
    const gapTo = (other?: Place): number => Math.abs((other?.time ?? Infinity) - (place.time ?? 0));
    // With no times, the first reply of all shows whether a turn's saving starts or ends with this kind.
    const isAfterNearer = place.time ? gapTo(after) < gapTo(before) : previous[0] === undefined;
    const nearest = isAfterNearer ? (after ?? before) : (before ?? after);
    if (!nearest?.turn)
      return {
        turn: firstHeard ?? savings.indexOf(place.time ?? file) + 1,
        isBefore: firstHeard !== undefined,
      };
    if (!place.time || !nearest.time || gapTo(nearest) < SAME_TURN_MS)
      return { turn: nearest.turn, isBefore: false };
    return { turn: after?.turn ?? nearest.turn + 1, isBefore: true };
  };
}

/** For each find, the place of the latest reply so far that has a turn. */
function lastDated(finds: readonly Find[]): (Place | undefined)[] {
  let last: Place | undefined;
  return finds.map(({ kind, place }) => {
    if (kind !== "event" && place.turn) last = place;
    return last;
  });
}
