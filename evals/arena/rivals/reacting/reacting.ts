import { clamp, meanBy } from "es-toolkit";
import { MAX_PRICE } from "../../../../game/rules.ts";
import { type Bid, basketCost, type MenuItem } from "../../../../game/tools.ts";
import { adoptStrategy } from "../../../../strategy/custom.ts";
import { legalPrice } from "../../../../strategy/menu.ts";
import type { Plan } from "../../../../strategy/plan.ts";
import { STRATEGIES } from "../../../../strategy/registry.ts";
import type { Situation, Strategy, TurnRecord } from "../../../../strategy/strategy.ts";
import { sample } from "../../draw.ts";
import {
  everythingAt,
  type Kitchen,
  leaderOf,
  learnKitchen,
  NEW_KITCHEN,
  OPENING_PRICE,
  stocked,
} from "./kitchen.ts";

const KITCHEN = { prior: () => NEW_KITCHEN, learn: learnKitchen };

/** Lists the leader's last menu, 10% cheaper. */
const copier = {
  ...KITCHEN,
  plan(kitchen: Kitchen, situation: Situation) {
    const leader = leaderOf(situation);
    const copied = kitchen.last?.restaurants.find(({ id }) => id === leader?.id)?.menu ?? [];
    const menu = copied.map(({ name, price }) => ({ name, price: legalPrice(0.9 * price) }));
    return stocked(
      menu.length > 0 ? menu : everythingAt(situation.catalog, () => OPENING_PRICE),
      kitchen,
      situation,
    );
  },
};

function undercut({ last }: Kitchen, situation: Situation): MenuItem[] {
  const theirs = (last && leaderOf(situation)?.menu) ?? [{ name: "", price: MAX_PRICE }];
  const prices = new Map(theirs.map(({ name, price }) => [name, price]));
  const usual = meanBy(theirs, ({ price }) => price);
  return everythingAt(situation.catalog, (dish) => 0.75 * (prices.get(dish) ?? usual));
}

/** Lists every dish at three quarters of the leader's price, as it stands just before service. */
const undercutter = {
  ...KITCHEN,
  plan: (kitchen: Kitchen, situation: Situation) => stocked(undercut(kitchen, situation), kitchen, situation),
  replan: (kitchen: Kitchen, situation: Situation, { bids }: Plan) => ({
    menu: undercut(kitchen, situation),
    bids,
  }),
};

/** A cornerer has nothing to corner where supply has no limit, so there it is this many units: ample, if left alone. */
export const CORNERED_SUPPLY = 30_000;
const CORNER = { shareOfTakings: 0.15, candidates: 15, lot: 1500 };

function cornerBids({ last, bid: usualBid }: Kitchen, situation: Situation, spare: number): Bid[] {
  const leader = leaderOf(situation);
  const theirs = last?.bids.filter(({ restaurantId }) => restaurantId === leader?.id) ?? [];
  const takings = last?.restaurants.find(({ id }) => id === last.ourId)?.revenue ?? 0;
  const mostUsed = theirs.toSorted((a, b) => b.quantity - a.quantity).slice(0, CORNER.candidates);
  let budget = Math.min(spare, CORNER.shareOfTakings * takings);
  return sample(mostUsed, mostUsed.length, situation.random).flatMap(({ ingredient, priceForEach }) => {
    const line = { ingredient, bid: Math.max(usualBid, priceForEach) + 1, quantity: CORNER.lot };
    if (basketCost([line]) > budget) return [];
    budget -= basketCost([line]);
    return line;
  });
}

/** Outbids the leader for the whole lot of a few ingredients that it leans on, and picks others each turn. */
const cornerer = {
  ...KITCHEN,
  plan(kitchen: Kitchen, situation: Situation) {
    const { menu, bids } = stocked(
      everythingAt(situation.catalog, () => MAX_PRICE),
      kitchen,
      situation,
    );
    const corners = cornerBids(kitchen, situation, situation.balance - basketCost(bids));
    const others = bids.filter((line) => !corners.some(({ ingredient }) => ingredient === line.ingredient));
    return { menu, bids: [...corners, ...others] };
  },
};

interface Climb extends Kitchen {
  readonly price: number;
  readonly step: number;
  /** Its takings over those of its best rival, in the last turn. */
  readonly lead: number;
}

/** Lists every dish at one price, and moves it the way that last raised its takings against its best rival's. */
const learner = {
  prior: (): Climb => ({ ...NEW_KITCHEN, price: MAX_PRICE, step: 0.8, lead: 0 }),
  learn(climb: Climb, record: TurnRecord): Climb {
    const takings = (isOurs: boolean): number =>
      Math.max(
        1,
        ...record.restaurants.map(({ id, revenue }) =>
          (id === record.ourId) === isOurs ? (revenue ?? 0) : 0,
        ),
      );
    const lead = takings(true) / takings(false);
    const step = lead > climb.lead ? climb.step : climb.step ** -0.8;
    return { ...learnKitchen(climb, record), price: clamp(climb.price * step, 20, MAX_PRICE), step, lead };
  },
  plan: (climb: Climb, situation: Situation) =>
    stocked(
      everythingAt(situation.catalog, () => climb.price),
      climb,
      situation,
    ),
};

/** The rivals that can be named, besides a module's path. */
export const REACTING_RIVALS: Record<string, Strategy> = {
  copier: adoptStrategy(copier, "copier"),
  undercutter: adoptStrategy(undercutter, "undercutter"),
  cornerer: adoptStrategy(cornerer, "cornerer"),
  learner: adoptStrategy(learner, "learner"),
  ...STRATEGIES,
};
