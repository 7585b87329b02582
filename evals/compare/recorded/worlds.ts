import { randomGamma, randomNormal } from "d3-random";
import { meanBy, sortBy, sum, sumBy } from "es-toolkit";
import type { Catalog } from "../../../game/catalog.ts";
import type { Random } from "../../../game/random.ts";
import type { MenuItem } from "../../../game/tools.ts";
import { drawDemands, type LearnedDemand } from "../../../strategy/adaptive/worlds.ts";
import type { RestaurantTurn, TurnRecord } from "../../../strategy/strategy.ts";

/** One way that a recorded turn may really have been. */
export interface TurnWorld {
  /** The mean number of customers. */
  readonly crowd: number;
  /** The chance that a customer picks each listing, had this been our menu. */
  chances(menu: readonly MenuItem[]): number[];
}

const NEAREST_TURNS = 12;
/** The share of the crowd that a restaurant is taken to have met before it shut. */
const SHUT_EARLY = 0.5;
const LEAST_SWING = 0.1;

/**
 * What the learner's model may miss, as standard deviations in log pull: about our restaurant in this turn, and for each
 * factor of e by which a menu's prices, or its length, depart from the recorded menu's.
 */
const DOUBT = { turn: 0.08, price: 0.13, length: 0.13 };

function exposureOf({ wasOpen, stayedOpen, menu }: RestaurantTurn): number {
  return !wasOpen || menu.length === 0 ? 0 : stayedOpen ? 1 : SHUT_EARLY;
}

function worldOf(demand: LearnedDemand, record: TurnRecord, random: Random): TurnWorld {
  /** A factor that is 1, give or take `spread`, once `seen` orders have come where it would have given `expected`. */
  const factorGiven = (spread: number, seen: number, expected: number): number =>
    randomGamma.source(random)(spread ** -2 + seen, 1 / (spread ** -2 + expected))();

  const open = record.restaurants
    .filter((restaurant) => exposureOf(restaurant) > 0)
    .map((one) => ({ ...one, pull: exposureOf(one) * sum(demand.pulls(one.menu, one.reputation)) }));
  const us = open.find(({ id }) => id === record.ourId);
  const rivals = open.filter((one) => one !== us);
  const elsewhere = demand.home + sumBy(rivals, ({ pull }) => pull);
  const total = elsewhere + demand.ourEdge * (us?.pull ?? 0);

  const counted = open.filter(({ orders }) => orders);
  const swing = Math.max(LEAST_SWING, demand.swing);
  const usual = demand.crowd * Math.exp(swing ** 2 / 2);
  const shareOf = (one: (typeof open)[number]): number =>
    (one.pull * (one === us ? demand.ourEdge : 1)) / total;
  const crowd =
    usual *
    factorGiven(
      swing,
      sumBy(counted, ({ orders }) => orders?.length ?? 0),
      usual * sumBy(counted, shareOf),
    );
  const edge =
    demand.ourEdge *
    (us?.orders
      ? factorGiven(DOUBT.turn, us.orders.length, crowd * shareOf(us))
      : factorGiven(DOUBT.turn, 0, 0));

  const [byPrice, byLength] = [DOUBT.price, DOUBT.length].map((spread) =>
    randomNormal.source(random)(0, spread)(),
  ) as [number, number];
  const priceOf = (menu: readonly MenuItem[]): number => meanBy(menu, ({ price }) => price);
  const reputation = record.restaurants.find(({ id }) => id === record.ourId)?.reputation ?? 0;
  return {
    crowd,
    chances(menu) {
      const known = us?.menu ?? rivals.flatMap((rival) => rival.menu);
      const tilt =
        (priceOf(menu) / priceOf(known)) ** byPrice * (menu.length / known.length) ** byLength || 1;
      const pulls = demand.pulls(menu, reputation).map((pull) => pull * edge * tilt);
      const all = elsewhere + sum(pulls);
      return pulls.map((pull) => pull / all || 0);
    },
  };
}

/** Worlds for one turn, from the turns on both sides of it. The nearest are learned last, in case demand has changed. */
export function drawTurnWorlds(
  record: TurnRecord,
  { records, catalog }: { records: readonly TurnRecord[]; catalog: Catalog },
  count: number,
  random: Random,
): TurnWorld[] {
  const nearest = sortBy(records, [({ turn }) => Math.abs(turn - record.turn)]).slice(0, NEAREST_TURNS);
  const lessons = nearest.reverse().map((one, turn) => ({ ...one, turn }));
  return drawDemands(lessons, catalog, count, random).map((demand) => worldOf(demand, record, random));
}
