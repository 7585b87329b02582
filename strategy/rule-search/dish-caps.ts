import { maxBy, pickBy, sumBy, uniq } from "es-toolkit";
import { quantile } from "simple-statistics";
import { allowedPrice, capOf, priceRange } from "../../game/limits.ts";
import { totalUnits } from "../../game/stock.ts";
import type { Recipe } from "../../game/wire.ts";
import type { Line } from "./lists.ts";
import { type Finding, findEdge, firstThat, type Trial } from "./trial.ts";

type Measure = (recipe: Recipe) => number;
type Cap = (recipe: Recipe) => number;

/** What a cap may rise with. */
const MEASURES: readonly Measure[] = [
  ({ prestige }) => prestige,
  ({ ingredients }) => totalUnits(ingredients),
  ({ preparationTimeMs }) => preparationTimeMs,
];
/** A cap that is in proportion to no measure is climbed in these steps: about 60 calls, for about 4% of the prices. */
const [MOST_BANDS, RUNG] = [24, 1.04];
/** A cap rises with a measure if the dishes that have least of it are capped, and those above this share are not. */
const HIGH_SHARE = 0.9;
/** Past so many caps that follow no pattern, the lowest serves for all the other dishes. */
const MOST_ODD_CAPS = 3;

/** The menu is accepted with every dish at `lowest`, and at no more. Gives nothing if that cap is every dish's. */
export async function diagnoseDishCaps(
  trial: Trial,
  refused: readonly Line[],
  lowest: number,
): Promise<Finding | undefined> {
  const { catalog, limits } = trial.bounds;
  const [, highest] = priceRange(limits);
  const dishes = refused.flatMap(({ name }) => catalog.byName.get(name) ?? []);
  const priced = (cap: Cap): Line[] =>
    dishes.map((dish) => ({
      name: dish.name,
      price: Math.min(Math.floor(cap(dish) / limits.priceStep) * limits.priceStep, capOf(dish.name, limits)),
      quantity: 1,
    }));
  const accepts = (cap: Cap): Promise<boolean> => trial.accepts(priced(cap));
  const raising =
    (some: readonly Recipe[]): Cap =>
    (dish) =>
      some.includes(dish) ? lowest + limits.priceStep : lowest;

  const rank = (dish: Recipe): number =>
    sumBy(MEASURES, (measure) => dishes.filter((other) => measure(other) < measure(dish)).length);
  const grandest = maxBy(dishes, rank);
  if (!grandest || !(await accepts(raising([grandest])))) return undefined;

  const [count] = await findEdge([0, dishes.length], (some) => accepts(raising(dishes.slice(0, some))), []);
  const capped = dishes[count] ?? grandest;
  const finding = (cap: Cap): Finding => {
    const caps = Object.fromEntries(catalog.recipes.map((dish) => [dish.name, cap(dish)]));
    const dishCaps = pickBy(caps, (price) => price < highest) as Record<string, number>;
    return { limits: { dishCaps }, witness: priced(raising([capped])) };
  };

  const alone: Cap = (dish) => (dish === capped ? lowest : highest);
  const byIngredient = Object.keys(capped.ingredients).map(
    (name): Cap =>
      ({ ingredients }) =>
        Object.hasOwn(ingredients, name) ? lowest : highest,
  );
  const found = await firstThat([alone, ...byIngredient], accepts);
  if (found) return finding(found);

  const measure = await firstThat(MEASURES, async (measure) => {
    const [least, high] = [0, HIGH_SHARE].map((share) => quantile(dishes.map(measure), share));
    const [lowly, grand] = [
      dishes.filter((dish) => measure(dish) === least),
      dishes.filter((dish) => measure(dish) >= (high ?? 0)),
    ];
    return !(await accepts(raising(lowly))) && accepts(raising(grand));
  });
  if (!measure) return Object.keys(limits.dishCaps).length < MOST_ODD_CAPS ? finding(alone) : undefined;

  const [least = 0, ...levels] = uniq(dishes.map(measure)).sort((a, b) => a - b);
  const inProportion: Cap = (dish) => Math.min(highest, Math.floor((lowest * measure(dish)) / least));
  if (least > 0 && (await accepts(inProportion))) return finding(inProportion);

  let [cap, price]: [Cap, number] = [() => lowest, lowest];
  for (const level of levels.filter((_, index) => index % Math.ceil(levels.length / MOST_BANDS) === 0)) {
    while (price < highest) {
      const [below, rung] = [cap, allowedPrice(price * RUNG + limits.priceStep, limits)];
      const higher: Cap = (dish) => (measure(dish) >= level ? rung : below(dish));
      if (!(await accepts(higher))) break;
      [cap, price] = [higher, rung];
    }
  }
  return finding(cap);
}
