import { clamp, memoize, sortBy, sumBy, uniq } from "es-toolkit";
import { type Limits, smallestLot } from "../../../game/limits.ts";
import type { Demand } from "../../sales.ts";
import type { AuctionBelief } from "./auction.ts";
import { showsNoFloor } from "./bounds.ts";
import { BID_LADDER, forecastFills, rungOf } from "./clearing.ts";
import { isShort } from "./lots.ts";
import { raidRisk } from "./raids.ts";

/** A bid that we could make, and the chance that it is filled. */
export interface Option {
  readonly bid: number;
  readonly chance: number;
}

/** For an ingredient, the lowest bid first. */
export type Odds = (ingredient: string) => readonly Option[];

export function oddsOf({ supply, raids, lots }: AuctionBelief, limits: Limits, openingBid: number): Odds {
  const { bidStep, maxBid } = limits;
  const [lowest, highest] = [smallestLot(limits).bid, Math.floor(maxBid / bidStep) * bidStep];
  const allowed = (bid: number): number =>
    clamp(Math.ceil(Math.round(bid) / bidStep) * bidStep, lowest, highest);
  const least = allowed(supply.is === "tight" ? 1 : supply.is === "enough" ? supply.bid : openingBid);
  const hasChoice = supply.is === "tight" || raids.rate > 0;
  const bids = hasChoice ? uniq([least, ...BID_LADDER.map(allowed).filter((bid) => bid > least)]) : [least];
  const fills = supply.is === "tight" ? forecastFills(supply.auctions) : undefined;
  const riskOf = raidRisk(raids, lots);
  return memoize((ingredient: string) => {
    const chances = fills?.(ingredient);
    return bids.map((bid) => ({
      bid,
      chance: (chances?.[rungOf(bid + 1) - 1] ?? 1) * (1 - riskOf(ingredient, bid)),
    }));
  });
}

/** The lowest bid that is nearly sure to be filled: a first guess at what a unit will cost. */
export function likelyBid(options: readonly Option[]): number {
  const best = options.at(-1) as Option;
  return (options.find(({ chance }) => chance >= 0.9 * best.chance) ?? best).bid;
}

/** The most lines that try a lower bid, and the share of revenue that they may put at risk. */
const PROBES = { lines: 5, stake: 0.04 };
/** The shares of their bids that they try in a tight auction. */
const CUTS = [0.25, 0.45, 0.65];

/**
 * A filled bid does not say how much less would have done. While nothing else says, the lines that the
 * fewest orders need try less, since a miss there is cheap. Gives those lines, each with a factor on its bid.
 */
export function probesOf({ supply, lots }: AuctionBelief, { needs, dishes }: Demand): Map<string, number> {
  const isBlind =
    supply.is === "tight" && !lots.some(isShort) && supply.auctions.slice(0, 1).every(showsNoFloor);
  if (!isBlind && !(supply.is === "enough" && supply.mayBeCheaper)) return new Map();
  let left = PROBES.stake * sumBy(dishes, ({ orders, price }) => orders * price);
  const cheapest = sortBy(needs, ["revenue"])
    .slice(0, PROBES.lines)
    .filter(({ revenue }, i) => {
      left -= revenue;
      return left >= 0 || (i === 0 && needs.length > 20);
    });
  return new Map(
    cheapest.map(({ ingredient }, i) => [ingredient, isBlind ? (CUTS[i % CUTS.length] as number) : 0]),
  );
}
