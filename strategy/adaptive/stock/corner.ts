import { maxBy, minBy } from "es-toolkit";
import { type Bid, basketCost } from "../../../game/tools.ts";
import { usesOf } from "../../dishes.ts";
import type { Situation } from "../../strategy.ts";
import type { Threat } from "../rivals/rivalry.ts";
import type { AuctionBelief } from "./auction.ts";
import { isSoldOut, type Lot, pricesOf, unitsSold } from "./lots.ts";
import type { Shopping } from "./purchase.ts";

/**
 * A corner's worth, as a multiple of the sales that it would deny. It may not hold. But some of those customers
 * come to us, and a rival that was left short tends to pay more for all its stock afterwards.
 */
const WORTH = 1.4;
/** More is asked for than a lot is thought to hold. Only what is filled is paid for. */
const OVERSIZE = 2;
/** A rival that was left short is taken to raise its bid by up to this factor. */
const RAISE = 1.2;
const MOST_CORNERS = 12;

interface Corner {
  readonly line: Bid;
  /** Beyond the basket's own line: what it should cost, and the most that it can. */
  readonly cost: number;
  readonly committed: number;
}

const bidsOf = ({ winners, losers }: Lot, id: number): Lot["winners"] =>
  [...winners, ...losers].filter(({ restaurantId }) => restaurantId === id);

function cornerOf(
  lot: Lot,
  lotSize: number,
  rival: { readonly id: number; readonly raise: number },
  line: Bid,
  { odds, demand, limits }: Shopping,
): Corner[] {
  const { ingredient } = line;
  const theirs = bidsOf(lot, rival.id);
  const sold = isSoldOut(lot) ? unitsSold(lot) : Math.max(lotSize, 1.2 * unitsSold(lot));
  const quantity = Math.max(line.quantity, Math.ceil(OVERSIZE * sold));
  if (theirs.length === 0 || quantity > limits.maxQuantity) return [];

  const least = rival.raise * Math.max(...pricesOf(theirs)) + 1;
  const atStake = demand.needs.find((need) => need.ingredient === ingredient)?.revenue ?? 0;
  const safety = odds(ingredient).find(({ bid }) => bid >= line.bid)?.chance ?? 1;
  const options = odds(ingredient).length > 1 ? odds(ingredient) : [{ bid: Math.ceil(least), chance: 1 }];
  const corners = options
    .filter(({ bid }) => bid >= least && bid <= limits.maxBid)
    .map(({ bid, chance }) => ({
      line: { ingredient, bid, quantity },
      cost: bid * sold - line.bid * line.quantity + (safety - chance) * atStake,
      committed: bid * quantity - line.bid * line.quantity,
    }));
  const cheapest = minBy(corners, ({ cost }) => cost);
  return cheapest ? [cheapest] : [];
}

/**
 * Bids that take all of an ingredient that the closest rival needs, where that should cost it more than
 * it costs us. It takes a supply that has been seen to run out. Each takes the place of the basket's line.
 */
export function cornersOf(
  threat: Threat | undefined,
  { lots, raids: { unitsPerUse } }: AuctionBelief,
  basket: readonly Bid[],
  { rivals, catalog }: Situation,
  shopping: Shopping,
): Bid[] {
  const menu = rivals.find(({ id }) => id === threat?.rival.id)?.menu ?? [];
  if (!threat || menu.length === 0 || unitsPerUse === null || shopping.limits.maxUnits < Infinity) return [];
  const { id } = threat.rival;
  const wasShort = lots.some(({ losers }) => losers.some(({ restaurantId }) => restaurantId === id));
  const rival = { id, raise: wasShort ? RAISE : 1 };
  const inCatalog = usesOf(catalog.recipes);
  const candidates = basket.flatMap((line) => {
    const lot = lots.find(({ ingredient }) => ingredient === line.ingredient);
    return lot ? cornerOf(lot, unitsPerUse * (inCatalog[line.ingredient] ?? 0), rival, line, shopping) : [];
  });

  // A rival that was cornered last turn shows only what it could still cook.
  const wanted = new Set(
    lots.filter((lot) => bidsOf(lot, id).length > 0).map(({ ingredient }) => ingredient),
  );
  const shown = menu.flatMap(({ name }) => catalog.byName.get(name) ?? []);
  const uses = usesOf(shown);
  const wasCornered = [...wanted].some((ingredient) => !uses[ingredient]);
  let cookable = wasCornered
    ? catalog.recipes.filter(({ ingredients }) => Object.keys(ingredients).every((one) => wanted.has(one)))
    : shown;

  const corners: Bid[] = [];
  const worthOfADish = (WORTH * threat.weight * threat.pace) / cookable.length;
  for (let spare = shopping.budget - basketCost(basket); corners.length < MOST_CORNERS; ) {
    const dishes = usesOf(cookable);
    const gainOf = ({ line, cost }: Corner): number =>
      worthOfADish * (dishes[line.ingredient] ?? 0) - Math.max(1, cost);
    const best = maxBy(
      candidates.filter(({ committed }) => committed <= spare),
      gainOf,
    );
    if (!best || !(gainOf(best) > 0)) break;
    corners.push(best.line);
    spare -= best.committed;
    cookable = cookable.filter(({ ingredients }) => !Object.hasOwn(ingredients, best.line.ingredient));
  }
  return corners;
}
