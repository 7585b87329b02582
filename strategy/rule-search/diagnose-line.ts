import { difference, partition, range, uniq } from "es-toolkit";
import { allowedRecipes } from "../../game/limits.ts";
import { type Figure, type Line, MENU } from "./lists.ts";
import {
  type Finding,
  findEdge,
  firstThat,
  fitPart,
  isNamed,
  isWithin,
  numbersIn,
  type Trial,
} from "./trial.ts";

const LOW_PRICE = 10;
const LARGEST_STEP = 250;

/** Turns an accepted line into a refused one, a part at a time, to see which part the server minds. */
export async function diagnoseLine(trial: Trial, good: Line, bad: Line): Promise<Finding | undefined> {
  let line = { ...good, name: bad.name };
  if (!(await trial.accepts([line]))) {
    // A dish that is taken at a low price has a cap. If that serves for all, it costs less than losing dishes.
    const [cheap] = trial.tool === MENU ? fitPart(trial, [{ ...line, price: LOW_PRICE }]) : [];
    if (!cheap || !(await trial.accepts([cheap]))) return diagnoseName(trial, line);
    return diagnoseLine(trial, cheap, line);
  }
  for (const figure of trial.tool.figures) {
    const changed = { ...line, [figure.key]: bad[figure.key] };
    // Half changed, a line can cost more than we may spend; the other figure is then the one to look at.
    if (!isWithin(trial, [changed])) line = { ...changed, quantity: Math.min(good.quantity, bad.quantity) };
    else line = (await trial.accepts([changed])) ? changed : line;
    const at = (value: number): Line[] => [{ ...line, [figure.key]: value }];
    if (line[figure.key] !== bad[figure.key])
      return diagnoseFigure(trial, figure, at, [line[figure.key], bad[figure.key]]);
  }
  return { limits: {}, witness: [bad] };
}

/** Finds the rule between an accepted value of a figure and a suspect one. Gives nothing if that is accepted too. */
export async function diagnoseFigure(
  trial: Trial,
  { floor, ceiling, step }: Figure,
  at: (value: number) => Line[],
  [accepted, suspect]: readonly [number, number],
): Promise<Finding | undefined> {
  const unit = trial.bounds.limits[step];
  const [good = 0, bad = 0] = (
    await findEdge(
      [accepted / unit, suspect / unit],
      (units) => trial.accepts(at(units * unit)),
      numbersIn(trial).map((hint) => Math.round(hint / unit)),
    )
  ).map((units) => units * unit);
  const witness = at(bad);
  if (await trial.accepts(witness)) return undefined;
  const bound = { limits: { [bad > good ? ceiling : floor]: good }, witness };

  // A bound refuses one side of an accepted value, and a step both.
  const behind = at(2 * good - bad);
  if (isWithin(trial, behind) && (await trial.accepts(behind))) return bound;
  const size = await firstThat(
    range(unit + 1, LARGEST_STEP + 1).filter((size) => good % size === 0),
    async (size) => {
      const neighbour = [good - size, good + size].map(at).find((lines) => isWithin(trial, lines));
      return neighbour !== undefined && trial.accepts(neighbour);
    },
  );
  return size ? { limits: { [step]: size }, witness: isWithin(trial, behind) ? behind : witness } : bound;
}

/** A dish may be refused for an ingredient that no accepted dish has. Two other dishes with it tell. */
async function diagnoseName(trial: Trial, line: Line): Promise<Finding> {
  const { catalog, limits } = trial.bounds;
  const partsOf = (dish: string): string[] => Object.keys(catalog.byName.get(dish)?.ingredients ?? {});
  const cleared = uniq(trial.accepted.flat().map(({ name }) => name)).flatMap(partsOf);
  const uncleared = difference(trial.tool === MENU ? partsOf(line.name) : [], cleared);
  const suspects = partition(uncleared, (part) => isNamed(trial, part)).flat();
  const ingredient = await firstThat(suspects, async (part) => {
    const others = allowedRecipes(catalog, limits)
      .filter(({ name }) => name !== line.name && partsOf(name).includes(part))
      .slice(-2);
    return others.length > 0 && !(await firstThat(others, ({ name }) => trial.accepts([{ ...line, name }])));
  });
  const banned = ingredient ? { bannedIngredients: [ingredient] } : { [trial.tool.ban]: [line.name] };
  return { limits: banned, witness: [line] };
}
