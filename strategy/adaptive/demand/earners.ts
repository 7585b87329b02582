import type { RestaurantTurn, TurnRecord } from "../../strategy.ts";

/** A rival of which only revenue has been seen. It has a coordinate for the share of orders that it is paid for. */
export interface Earner {
  readonly id: number;
  /** Its services, and those in which it earned nothing. Older ones count for less. */
  readonly services: number;
  readonly blanks: number;
}

const MAX_EARNERS = 40;
const KEPT_EACH_TURN = 0.85;
/** In the real game a third of the kitchens earned nothing whoever came. This counts as so many services. */
const BROKEN = { share: 0.33, services: 2 };
/** The share of blank services that are put down to the kitchen, and not to a lack of customers. */
const KITCHENS_FAULT = 0.85;

const showsOnlyRevenue = ({ wasOpen, menu, orders, revenue }: RestaurantTurn): boolean =>
  wasOpen && menu.length > 0 && orders === null && revenue !== null;

/** Appends those that are new in this turn, so that the others keep their places. */
export function withNewEarners(earners: readonly Earner[], { restaurants }: TurnRecord): Earner[] {
  const added = restaurants.filter(
    (one) => showsOnlyRevenue(one) && !earners.some(({ id }) => id === one.id),
  );
  return [...earners, ...added.map(({ id }) => ({ id, services: 0, blanks: 0 }))].slice(0, MAX_EARNERS);
}

export function learnBlanks(earners: readonly Earner[], { restaurants }: TurnRecord): Earner[] {
  return earners.map((earner) => {
    const seen = restaurants.find((one) => one.id === earner.id && showsOnlyRevenue(one));
    if (!seen) return earner;
    const blanks = KEPT_EACH_TURN * earner.blanks + Number((seen.revenue ?? 0) <= 0);
    return { id: earner.id, services: KEPT_EACH_TURN * earner.services + 1, blanks };
  });
}

/** The chance that it earns nothing in a turn, whoever comes. */
export function chanceOfBlank({ services, blanks }: Earner): number {
  return (BROKEN.share * BROKEN.services + KITCHENS_FAULT * blanks) / (BROKEN.services + services);
}
