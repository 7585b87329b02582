import { LISTING_FEE } from "../../game/rules.ts";
import type { Side } from "../../game/tools.ts";
import { isSound, type Lot, leastToTake, mostToPay } from "./limits.ts";
import { createValuation, type Position } from "./valuation.ts";

export interface Offer extends Lot {
  /** What the sender does, as on its entry: SELL means that we would buy. */
  readonly side: Side;
  /** The total. */
  readonly price: number;
  /** Whether we would make the entry, and so pay its fee. */
  readonly weList?: boolean;
}

export interface Verdict {
  readonly answer: "accept" | "refuse" | "counter";
  /** The total that we agree to or ask for; on a refusal, the one refused. */
  readonly price: number;
  readonly reason: string;
}

/** A price more than this factor from our limit is not worth haggling over. */
const HAGGLING_RANGE = 2;

export function judgeOffer(position: Position, offer: Offer): Verdict {
  const { side, price } = offer;
  const refuse = (reason: string): Verdict => ({ answer: "refuse", price, reason });
  if (!isSound(offer, price)) return refuse("the terms make no sense");

  const valuation = createValuation(position);
  const fee = offer.weList ? LISTING_FEE : 0;
  if (fee > position.balance) return refuse("we cannot pay the listing fee");

  if (side === "SELL") {
    const limit = mostToPay(valuation, offer, position.balance) - fee;
    if (price <= limit) return { answer: "accept", price, reason: "it earns more than it costs" };
    if (limit < 1) return refuse("we do not need it, or cannot pay for it");
    if (price > limit * HAGGLING_RANGE) return refuse("it costs far more than it earns");
    return { answer: "counter", price: limit, reason: "it is useful, but too dear" };
  }

  const limit = leastToTake(valuation, offer) + fee;
  if (price >= limit) return { answer: "accept", price, reason: "it pays more than the units would earn" };
  if (limit === Infinity) return refuse("we do not hold that many");
  if (price * HAGGLING_RANGE < limit) return refuse("the menu needs those units");
  return { answer: "counter", price: limit, reason: "the units are worth more to us" };
}
