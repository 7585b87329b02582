import { allowedRecipes } from "../../game/limits.ts";
import { costOf, type Line, MENU, unitsOf } from "./lists.ts";
import {
  type Finding,
  findEdge,
  firstThat,
  fitWith,
  isWithin,
  namedLast,
  numbersIn,
  type Trial,
} from "./trial.ts";

const GROWTHS = [1, 2, 4, 16];
/** Prices and quantities, of which one is within most rules on a line. A basket's are large enough for most totals. */
const PLAIN = {
  save_menu: [
    [100, 1],
    [1000, 1],
    [500, 1],
  ],
  closed_bid: [
    [1, 30],
    [10, 30],
    [10, 5],
    [1, 1],
  ],
} as const;
const SHARES = [1 / 2, 1 / 4, 1 / 8];

/** The list with every other dish or ingredient added. */
function widest(trial: Trial, lines: readonly Line[]): Line[] {
  const { catalog, limits } = trial.bounds;
  const all = trial.tool === MENU ? allowedRecipes(catalog, limits) : catalog.ingredients;
  return fitWith(trial, lines, { [trial.tool.shortest]: all.length });
}

/** A refused list made larger, and otherwise as it was. */
export function largerLists(trial: Trial, refused: readonly Line[]): Line[][] {
  const wide = widest(trial, refused);
  if (trial.tool === MENU) return wide.length > refused.length ? [wide] : [];
  const grown = (growth: number, highestBid = Infinity): Line[] =>
    wide.map(({ name, price, quantity }) => ({
      name,
      price: Math.min(price, highestBid),
      quantity: quantity * growth,
    }));
  // With no money for more, it can still have more units.
  const lists = [...GROWTHS.map((growth) => grown(growth)), grown(Math.max(...GROWTHS), 1)];
  return lists.map((lines) => fitWith(trial, lines, {}));
}

/** Long lists with one price and one quantity throughout, which few other rules refuse. */
export function plainLists(trial: Trial, refused: readonly Line[]): Line[][] {
  const lines = namedLast(trial, widest(trial, refused));
  const at = ([price, quantity]: readonly [number, number]): Line[] =>
    lines.map((line) => ({ ...line, price, quantity }));
  const whole = PLAIN[trial.tool.name].map(at);
  const [[price, quantity]] = PLAIN[trial.tool.name];
  const parts = SHARES.flatMap((share) => {
    const [plain, length] = [
      at([price, trial.tool === MENU ? 1 : quantity / share]),
      Math.ceil(share * lines.length),
    ];
    return [plain.slice(0, length), plain.slice(-length)];
  });
  return [...whole, ...parts].map((plain) => fitWith(trial, plain, {})).filter(({ length }) => length > 0);
}

/** Shortens the first of these lists that is accepted, until it is too small. Is that by its length, units or cost? */
export async function diagnoseSize(trial: Trial, lists: readonly Line[][]): Promise<Finding | undefined> {
  const large = await firstThat(lists, trial.accepts);
  if (!large) return undefined;
  const startsWell = (count: number): Promise<boolean> => trial.accepts(large.slice(0, count));
  const [count] = await findEdge([large.length, 0], startsWell, numbersIn(trial));
  const [enough, short] = [large.slice(0, count), large.slice(0, count - 1)];
  const [first, ...rest] = short;
  if (!first) return undefined;

  const grown = (minUnits: number, minSpend: number): Line[] =>
    fitWith(trial, short, { minLines: 1, minUnits, minSpend });
  if (trial.tool === MENU || !(await trial.accepts(grown(unitsOf(enough), costOf(enough)))))
    return { limits: { [trial.tool.shortest]: count }, witness: short };

  const dearer = [madeDearer(trial, first, costOf(enough) - costOf(short)), ...rest];
  const isCost = isWithin(trial, dearer) && (await trial.accepts(dearer));
  const sizeOf = isCost ? costOf : unitsOf;
  const at = (size: number): Line[] => (isCost ? grown(1, size) : grown(size, 1));
  const accepts = (size: number): Promise<boolean> => trial.accepts(at(size));
  const [least, tooLittle] = await findEdge([sizeOf(enough), sizeOf(short)], accepts, numbersIn(trial));
  return { limits: { [isCost ? "minSpend" : "minUnits"]: sizeOf(at(least)) }, witness: at(tooLittle) };
}

/** The same units for at least `extra` more, which tells a rule on cost from one on units. */
export function madeDearer({ bounds: { limits } }: Trial, line: Line, extra: number): Line {
  return { ...line, price: line.price + limits.bidStep * Math.ceil(extra / line.quantity / limits.bidStep) };
}
