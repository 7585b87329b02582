import { allowedRecipes } from "../../game/limits.ts";
import { type Figure, type Line, MENU } from "./lists.ts";
import { type Finding, findEdge, firstThat, isNamed, isWithin, numbersIn, type Trial } from "./trial.ts";

const LOW_PRICE = 10;
const STEPS = [2, 5, 10, 20, 25, 50, 100];

/** Turns an accepted line into a refused one, a part at a time, to see which part the server minds. */
export async function diagnoseLine(trial: Trial, good: Line, bad: Line): Promise<Finding> {
  let line = { ...good, name: bad.name };
  if (!(await trial.accepts([line]))) {
    // A cap may differ by dish. The lowest then serves for all, which costs less than losing the dishes.
    const [cheap] = trial.tool === MENU ? MENU.fit([{ ...line, price: LOW_PRICE }], trial.bounds) : [];
    if (!cheap || !(await trial.accepts([cheap]))) return diagnoseName(trial, line);
    return diagnoseLine(trial, cheap, line);
  }
  for (const figure of trial.tool.figures) {
    const changed = { ...line, [figure.key]: bad[figure.key] };
    // Half changed, a line can cost more than we may spend; the other figure is then the one to look at.
    if (!isWithin(trial, [changed])) line = { ...changed, quantity: Math.min(good.quantity, bad.quantity) };
    else line = (await trial.accepts([changed])) ? changed : line;
    if (line[figure.key] !== bad[figure.key]) return diagnoseFigure(trial, figure, line, bad[figure.key]);
  }
  return { limits: {}, witness: [bad] };
}

async function diagnoseFigure(trial: Trial, figure: Figure, line: Line, refused: number): Promise<Finding> {
  const { key, floor, ceiling, step } = figure;
  const unit = step ? trial.bounds.limits[step] : 1;
  const at = (value: number): Line[] => [{ ...line, [key]: value }];
  const [good = 0, bad = 0] = (
    await findEdge(
      [line[key] / unit, refused / unit],
      (units) => trial.accepts(at(units * unit)),
      numbersIn(trial).map((hint) => Math.round(hint / unit)),
    )
  ).map((units) => units * unit);
  const witness = at(bad);

  // A bound refuses one side of an accepted value, and a step both.
  const behind = at(2 * good - bad);
  if (!step || !isWithin(trial, behind) || (await trial.accepts(behind)))
    return { limits: { [bad > good ? ceiling : floor]: good }, witness };
  const size = await firstThat(
    STEPS.filter((size) => size > unit && good % size === 0),
    async (size) => {
      const neighbour = [good - size, good + size].map(at).find((lines) => isWithin(trial, lines));
      return neighbour !== undefined && trial.accepts(neighbour);
    },
  );
  return { limits: size ? { [step]: size } : { [bad > good ? ceiling : floor]: good }, witness };
}

/** A dish may be refused for an ingredient. That is tested when the refusal names it, or a refused dish shares it. */
async function diagnoseName(trial: Trial, line: Line): Promise<Finding> {
  const { catalog, limits } = trial.bounds;
  const partsOf = (dish: string): string[] => Object.keys(catalog.byName.get(dish)?.ingredients ?? {});
  const shared = limits.bannedDishes.flatMap(partsOf);
  const suspects = (trial.tool === MENU ? partsOf(line.name) : []).filter(
    (part) => shared.includes(part) || (isNamed(trial, part) && !isNamed(trial, line.name)),
  );
  const ingredient = await firstThat(suspects, async (part) => {
    const others = allowedRecipes(catalog, limits)
      .filter(({ name }) => name !== line.name && partsOf(name).includes(part))
      .slice(-2);
    return others.length > 0 && !(await firstThat(others, ({ name }) => trial.accepts([{ ...line, name }])));
  });
  const banned = ingredient ? { bannedIngredients: [ingredient] } : { [trial.tool.ban]: [line.name] };
  return { limits: banned, witness: [line] };
}
