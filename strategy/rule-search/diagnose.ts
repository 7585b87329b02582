import { maxBy, minBy, sortBy, uniq } from "es-toolkit";
import { smallestLot } from "../../game/limits.ts";
import { diagnoseLine } from "./diagnose-line.ts";
import { diagnoseMenu } from "./diagnose-menu.ts";
import { diagnoseSize, largerLists, madeDearer, plainLists } from "./diagnose-size.ts";
import { BASKET, costOf, type Line, MENU, unitsOf } from "./lists.ts";
import {
  type Finding,
  findEdge,
  firstThat,
  fitPart,
  fitWith,
  isNamed,
  isWithin,
  numbersIn,
  padding,
  type Trial,
  together,
} from "./trial.ts";

const MOST_NAMED = 3;
const SMALLEST_LINE: Line = { name: "", price: 1, quantity: 1 };

/** Finds one rule that a refused list breaks. Gives nothing if the server accepts no list at all. */
export async function diagnose(trial: Trial, refused: readonly Line[]): Promise<Finding | undefined> {
  const ofMenu = trial.tool === MENU && (await diagnoseMenu(trial, refused));
  if (ofMenu) return ofMenu;
  const [larger, plain] = [largerLists(trial, refused), plainLists(trial, refused)];
  if (isLargeEnough(trial, [SMALLEST_LINE]))
    return (await diagnoseParts(trial, refused)) ?? diagnoseSize(trial, [...larger, ...plain]);

  // A list is known to have a least size. Either that has risen, or its parts need company to be tried.
  const risen = await diagnoseSize(trial, larger);
  if (risen && isLargeEnough(trial, risen.witness)) return risen;
  const smallest = plain.map((lines) => fitWith(trial, lines.slice(0, 1), {}));
  const company = await firstThat(sortBy([...smallest, ...plain], [unitsOf]), trial.accepts);
  if (!company) return undefined;
  const pad = (some: readonly Line[]): readonly Line[] =>
    isLargeEnough(trial, some) ? some : together(trial, some, company);
  return padding(trial, pad, (padded) => diagnoseParts(padded, refused));
}

function isLargeEnough({ tool, bounds: { limits } }: Trial, lines: readonly Line[]): boolean {
  const hasTotals = tool === MENU || (unitsOf(lines) >= limits.minUnits && costOf(lines) >= limits.minSpend);
  return hasTotals && lines.length >= limits[tool.shortest];
}

/** Sends parts of the list. Either some line is refused alone, or the list is too much as a whole. */
async function diagnoseParts(trial: Trial, refused: readonly Line[]): Promise<Finding | undefined> {
  const named = refused.filter(({ name }) => isNamed(trial, name)).slice(0, MOST_NAMED);
  const extremes = trial.tool.figures.flatMap(({ key }) =>
    [maxBy, minBy].flatMap((extreme) => extreme(refused, (line) => line[key]) ?? []),
  );
  const suspects = uniq([...named, ...extremes]);
  const isGood = (line: Line): Promise<boolean> => trial.accepts([line]);
  const bad = await firstThat(suspects, async (line) => !(await isGood(line)));
  const good = await firstThat([...suspects, ...guessesFor(trial, refused)], isGood);
  if (!good) return undefined;
  // A line that is taken in company was only too small to stand alone.
  if (bad)
    return (await diagnoseSize(trial, [together(trial, [bad], [good])])) ?? diagnoseLine(trial, good, bad);

  const startsWell = (count: number): Promise<boolean> => trial.accepts(refused.slice(0, count));
  const [count] = await findEdge([0, refused.length], startsWell, numbersIn(trial));
  const next = refused[count] ?? good;
  if (!(await isGood(next))) return diagnoseLine(trial, good, next);
  return diagnoseTotal(trial, refused.slice(0, count), next);
}

/** Lines that may be accepted when ours are not. They take different names, in case the name is the trouble. */
function guessesFor(trial: Trial, refused: readonly Line[]): Line[] {
  const { tool } = trial;
  const others = refused.filter(({ name }) => !isNamed(trial, name)).reverse();
  const lines = others.length > 0 ? others : refused;
  const hinted = numbersIn(trial).flatMap((hint) => tool.figures.map(({ key }) => ({ [key]: hint })));
  return [...hinted, ...tool.guesses.map(([price, quantity]) => ({ price, quantity })), {}].flatMap(
    (figures, index) => {
      const line = lines[index % lines.length];
      return line ? fitPart(trial, [{ ...line, ...figures }]) : [];
    },
  );
}

/** `taken` is accepted, and so is `next`, but not the two together. Is it the length, the units or the cost? */
async function diagnoseTotal(trial: Trial, taken: readonly Line[], next: Line): Promise<Finding | undefined> {
  const { limits } = trial.bounds;
  const { quantityStep } = limits;
  const { quantity: minQuantity } = smallestLot(limits);
  if (trial.tool !== BASKET) return { limits: { maxDishes: taken.length }, witness: [...taken, next] };

  const same = taken.find(({ name }) => name === next.name);
  if (same && !(await trial.accepts([same, next])))
    return { limits: { maxLinesEach: 1 }, witness: [same, next] };

  const least = { ...next, quantity: minQuantity };
  if (!(await trial.accepts([least]))) return diagnoseLine(trial, next, least);
  const slim = [...taken, next].map((line) => ({ ...line, quantity: minQuantity }));
  if (!(await trial.accepts(slim))) return { limits: { maxLines: taken.length }, witness: slim };

  const topped = (steps: number): Line[] => [
    ...taken,
    ...(steps * quantityStep < minQuantity ? [] : [{ ...next, quantity: steps * quantityStep }]),
  ];
  const [most, tooMany] = await findEdge(
    [minQuantity / quantityStep - 1, next.quantity / quantityStep],
    (steps) => trial.accepts(topped(steps)),
    [],
  );
  const [first = next, ...rest] = topped(most);
  const [full, witness] = [[first, ...rest], topped(tooMany)];
  const dearer = madeDearer(trial, first, costOf(witness) - costOf(full));
  if (isWithin(trial, [dearer, ...rest])) {
    if (await trial.accepts([dearer, ...rest])) return { limits: { maxUnits: unitsOf(full) }, witness };
    if (!(await trial.accepts([dearer]))) return diagnoseLine(trial, first, dearer);
  }
  return { limits: { maxSpend: costOf(full) }, witness };
}
