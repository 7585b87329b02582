import { sortBy, uniq, uniqBy } from "es-toolkit";
import { allowedPrice, allowedRecipes, capOf } from "../../game/limits.ts";
import { diagnoseFigure, diagnoseLine } from "./diagnose-line.ts";
import { diagnoseDishCaps } from "./dish-caps.ts";
import { type Line, MENU, PRICE } from "./lists.ts";
import { type Finding, findEdge, firstThat, isNamed, numbersIn, type Trial } from "./trial.ts";

// Customers see the last menu that was accepted, and a phase may end at any call. So these trials are long menus.

/** One of them is within any single rule on prices. */
const PRICES = [100, 1000, 1];
const SHARES = [1 / 2, 1 / 8, 0];

/** Finds the rule that a menu breaks, if it breaks just one. */
export async function diagnoseMenu(trial: Trial, refused: readonly Line[]): Promise<Finding | undefined> {
  return (
    (await diagnosePrices(trial, refused)) ??
    (await diagnoseShortness(trial, refused)) ??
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
  const [highest, lowest] = [Math.max(...ours), Math.min(...ours)];
  const bad = good === prices[0] ? (highest > good ? highest : lowest) : (prices[0] ?? good);
  const finding = await diagnoseFigure(trial, PRICE, at, [good, bad]);
  const cap = finding?.limits.maxPrice;
  return (cap !== undefined && (await diagnoseDishCaps(trial, refused, cap))) || finding;
}

/** The same dishes, and as many others as there are. */
async function diagnoseShortness(trial: Trial, refused: readonly Line[]): Promise<Finding | undefined> {
  const { bounds } = trial;
  const longest = Math.min(allowedRecipes(bounds.catalog, bounds.limits).length, bounds.limits.maxDishes);
  const padded = (minDishes: number): Line[] =>
    MENU.fit(refused, { ...bounds, limits: { ...bounds.limits, minDishes } });
  const accepts = (length: number): Promise<boolean> => trial.accepts(padded(length));
  if (longest <= refused.length || !(await accepts(longest))) return undefined;
  const [minDishes, tooFew] = await findEdge([longest, refused.length], accepts, numbersIn(trial));
  return { limits: { minDishes }, witness: padded(tooFew) };
}

/** The longest start of the menu that is accepted. The dish after it is either one too many, or refused itself. */
async function diagnoseDishes(trial: Trial, refused: readonly Line[]): Promise<Finding | undefined> {
  const { minDishes } = trial.bounds.limits;
  const lines = sortBy(refused, [({ name }) => Number(isNamed(trial, name))]);
  const lengths = uniq(SHARES.map((share) => Math.max(minDishes, Math.floor(share * lines.length))));
  for (const order of minDishes > 1 ? [lines, lines.toReversed()] : [lines]) {
    const startsWell = (count: number): Promise<boolean> => trial.accepts(order.slice(0, count));
    const good = await firstThat(lengths, startsWell);
    if (good === undefined) continue;
    const bad = lengths[lengths.indexOf(good) - 1] ?? order.length;
    const [count] = await findEdge([good, bad], startsWell, numbersIn(trial));
    const [[first, ...company], next] = [order.slice(0, count), order[count]];
    if (!first || !next) return undefined;

    const among = (some: readonly Line[]): Line[] => uniqBy([...some, ...company], ({ name }) => name);
    if (await trial.accepts(among([next])))
      return { limits: { maxDishes: count }, witness: order.slice(0, count + 1) };
    const finding = await diagnoseLine(
      { ...trial, accepts: (some) => trial.accepts(among(some)) },
      first,
      next,
    );
    return finding && { ...finding, witness: among(finding.witness) };
  }
  return undefined;
}
