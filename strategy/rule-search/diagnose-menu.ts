import { uniq } from "es-toolkit";
import { allowedPrice, capOf } from "../../game/limits.ts";
import { diagnoseFigure, diagnoseLine } from "./diagnose-line.ts";
import { diagnoseSize, largerLists } from "./diagnose-size.ts";
import { diagnoseDishCaps } from "./dish-caps.ts";
import { type Line, PRICE } from "./lists.ts";
import {
  type Finding,
  findEdge,
  firstThat,
  fitPart,
  namedLast,
  numbersIn,
  padding,
  type Trial,
  together,
} from "./trial.ts";

// Customers see the last menu that was accepted, and a phase may end at any call. So these trials are long menus.

const USUAL_PRICE = 100;
/** One of them is within any single rule on prices. */
const PRICES = [USUAL_PRICE, 1000, 1];
const SHARES = [1 / 2, 1 / 8, 0];

/** Finds a rule that a menu breaks. */
export async function diagnoseMenu(trial: Trial, refused: readonly Line[]): Promise<Finding | undefined> {
  return (
    (await diagnosePrices(trial, refused)) ??
    (await diagnoseSize(trial, largerLists(trial, refused))) ??
    (await diagnoseDishes(trial, refused))
  );
}

/** The same dishes, all at one price. */
async function diagnosePrices(trial: Trial, refused: readonly Line[]): Promise<Finding | undefined> {
  const { limits } = trial.bounds;
  const at = (price: number): Line[] =>
    refused.map((line) => ({
      ...line,
      price: Math.min(price, capOf(line.name, { ...limits, maxPrice: Infinity })),
    }));
  const prices = uniq(PRICES.map((price) => allowedPrice(price, limits)));
  const good = await firstThat(prices, (price) => trial.accepts(at(price)));
  if (good === undefined) return undefined;

  const ours = refused.map(({ price }) => price);
  const suspects = [
    prices[0] ?? good,
    Math.max(...ours),
    Math.min(...ours),
    allowedPrice(good + limits.priceStep, limits),
  ];
  const bad = await firstThat(suspects, async (price) => !(await trial.accepts(at(price))));
  if (bad === undefined) return undefined;
  const finding = await diagnoseFigure(trial, PRICE, at, [good, bad]);
  const cap = finding?.limits.maxPrice;
  return (cap !== undefined && (await diagnoseDishCaps(trial, refused, cap))) || finding;
}

/** The longest start of the menu that is accepted. The dish after it is either one too many, or refused itself. */
async function diagnoseDishes(trial: Trial, refused: readonly Line[]): Promise<Finding | undefined> {
  const { minDishes } = trial.bounds.limits;
  const lines = namedLast(trial, refused);
  const lengths = uniq(SHARES.map((share) => Math.max(minDishes, Math.floor(share * lines.length))));
  // One refused dish leaves half the menu standing, from one end or the other. Our prices may break a second rule.
  const repriced = fitPart(
    trial,
    lines.map((line) => ({ ...line, price: USUAL_PRICE })),
  );
  const orders = [lines, lines.toReversed(), repriced];
  const starts = lengths.flatMap((length) =>
    (length > 1 ? orders : [lines]).map((order) => ({ order, length })),
  );
  const start = await firstThat(starts, ({ order, length }) => trial.accepts(order.slice(0, length)));
  if (!start) return undefined;
  const { order, length } = start;
  const tooMany = lengths[lengths.indexOf(length) - 1] ?? order.length;
  const startsWell = (count: number): Promise<boolean> => trial.accepts(order.slice(0, count));
  const [count] = await findEdge([length, tooMany], startsWell, numbersIn(trial));
  const [[first, ...company], next] = [order.slice(0, count), order[count]];
  if (!first || !next) return undefined;

  const among = (some: readonly Line[]): Line[] => together(trial, some, company);
  if (await trial.accepts(among([next])))
    return { limits: { maxDishes: count }, witness: order.slice(0, count + 1) };
  return padding(trial, among, (padded) => diagnoseLine(padded, first, next));
}
