import { maxBy, sumBy } from "es-toolkit";
import type { Limits } from "../../../game/limits.ts";
import { type Bid, basketCost } from "../../../game/tools.ts";
import { usesOf } from "../../dishes.ts";
import type { Situation } from "../../strategy.ts";
import type { Threat } from "../rivals/rivalry.ts";
import type { Lot } from "./lots.ts";

/** The chance that a corner holds, since supply varies and the rival may bid more. */
const HOLDS = 0.5;
/** More is asked for than was sold last time. Only what is filled is paid for. */
const OVERSIZE = 1.5;
const RAISE = 1.3;
const MOST_CORNERS = 8;

/**
 * Bids that take all of an ingredient that the closest rival needs, where that should cost it more than
 * it costs us. Only a lot that sold out can be bought up. Each takes the place of the basket's line.
 */
export function cornersOf(
  threat: Threat | undefined,
  lots: readonly Lot[],
  basket: readonly Bid[],
  { rivals, catalog }: Situation,
  { budget, limits }: { readonly budget: number; readonly limits: Limits },
): Bid[] {
  const menu = rivals.find(({ id }) => id === threat?.rival.id)?.menu ?? [];
  if (!threat || menu.length === 0) return [];
  const lines = new Map(basket.map((line) => [line.ingredient, line]));
  const candidates = lots.flatMap(({ ingredient, winners, losers, won }) => {
    const theirs = winners.find(({ restaurantId }) => restaurantId === threat.rival.id);
    const line = lines.get(ingredient);
    if (!theirs || !line || losers.length === 0) return [];
    const bid = Math.max(line.bid, Math.ceil(RAISE * theirs.priceForEach + 0.5));
    const sold = won + sumBy(winners, (row) => (row.priceForEach < bid ? row.quantity : 0));
    const quantity = Math.max(line.quantity, Math.ceil(OVERSIZE * sold));
    const extra = (units: number): number => bid * units - line.bid * line.quantity;
    const isAllowed = bid <= limits.maxBid && quantity <= limits.maxQuantity;
    return isAllowed
      ? { line: { ingredient, bid, quantity }, cost: extra(sold), committed: extra(quantity) }
      : [];
  });

  const corners: Bid[] = [];
  let cookable = menu.flatMap(({ name }) => catalog.byName.get(name) ?? []);
  let spare = limits.maxUnits === Infinity ? budget - basketCost(basket) : 0;
  while (corners.length < MOST_CORNERS) {
    const uses = usesOf(cookable);
    const gainOf = ({ line, cost }: (typeof candidates)[number]): number =>
      (HOLDS * threat.weight * threat.pace * (uses[line.ingredient] ?? 0)) / menu.length - Math.max(1, cost);
    const best = maxBy(
      candidates.filter(({ committed }) => committed <= spare),
      gainOf,
    );
    if (!best || gainOf(best) <= 0) break;
    corners.push(best.line);
    spare -= best.committed;
    cookable = cookable.filter(({ ingredients }) => !Object.hasOwn(ingredients, best.line.ingredient));
  }
  return corners;
}
