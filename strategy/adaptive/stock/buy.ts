import type { Bid } from "../../../game/tools.ts";
import type { Situation } from "../../strategy.ts";
import { limitBasket } from "../../within-limits.ts";
import type { Threat } from "../rivals/rivalry.ts";
import type { AuctionBelief } from "./auction.ts";
import { cornersOf } from "./corner.ts";
import { probesOf } from "./odds.ts";
import { chooseOpening } from "./opening.ts";
import { type Basket, chooseBasket, type Shopping } from "./purchase.ts";

export interface Purchase {
  readonly bids: Bid[];
  /** What the menu needs, before any probe or corner. */
  readonly basket: Basket;
  readonly corners: readonly Bid[];
}

/** The bids for the auction: the basket, with the Evaluator's nudge, the probes and the corners. */
export function buy(
  shopping: Shopping,
  auction: AuctionBelief,
  threat: Threat | undefined,
  situation: Situation,
): Purchase {
  const { catalog, balance, nudge } = situation;
  const { demand, limits } = shopping;
  const { basket, extras } =
    auction.supply.is === "unknown"
      ? chooseOpening(shopping)
      : { basket: chooseBasket(shopping), extras: [] };
  const probes = probesOf(auction, demand);
  const lines = basket.lines.map(({ ingredient, bid, quantity }) => ({
    ingredient,
    bid: Math.max(limits.minBid, Math.ceil(bid * (probes.get(ingredient) ?? 1))),
    quantity: Math.max(1, Math.round(quantity * nudge.stock)),
  }));
  const corners = cornersOf(threat, auction, lines, situation, shopping);
  const wanted = lines.map(
    (line) => corners.find(({ ingredient }) => ingredient === line.ingredient) ?? line,
  );
  return { bids: limitBasket([...wanted, ...extras], { limits, catalog, balance }), basket, corners };
}
