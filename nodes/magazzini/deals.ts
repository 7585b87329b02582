import type { Terms } from "../../game/offers/terms.ts";
import { isLive, type MarketEntry } from "../../game/wire.ts";
import { isPending } from "../../memory/deals.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import type { Deal, MarketCall } from "../../memory/tables/trading.ts";
import { judgeOffer, type Verdict } from "../../strategy/market.ts";
import type { Dependencies } from "../dependencies.ts";
import { laneOf, type Outgoing, outgoing } from "../messages.ts";
import { isListed, isMarketOpen, positionOf } from "./position.ts";
import type { MagazziniState, MagazziniUpdate } from "./state.ts";

/** How long a rival has to list what it offered, or to take what we listed for it. */
const [PATIENCE_MS, MIN_PATIENCE_MS] = [60_000, 1500];

/** The Strategy Engine's word on a rival's terms, as things stand now. */
export function appraise(memory: GameMemory, terms: Terms, weList: boolean): Verdict {
  return judgeOffer(positionOf(memory, terms.side === "SELL" ? "BUY" : "SELL"), { ...terms, weList });
}

/** Answers what PR has passed on. An offer that came before the stock was counted has waited until now. */
export function judgeOffers({ task }: MagazziniState, { memory }: Dependencies): MagazziniUpdate {
  const { liveState, deals } = memory;
  if (!isMarketOpen(memory)) return {};
  const decide = (deal: Deal): Outgoing => {
    // The seller lists, so a sale costs us the fee.
    const { answer, price, reason }: Verdict = isSpokenFor(memory, deal)
      ? { answer: "refuse", price: deal.price, reason: "it is already on offer" }
      : appraise(memory, deal, deal.side === "BUY");
    const isAgreed = answer === "accept" && deal.origin !== "outreach";
    const dueAt = memory.now() + scaleToServerSpeed(liveState, PATIENCE_MS, MIN_PATIENCE_MS);
    deals.update(
      deal,
      answer === "refuse" ? { status: "refused" } : { status: isAgreed ? "agreed" : "offered", price, dueAt },
    );
    return outgoing("trade_decision", { turn: deal.turnId, deal: deal.position, answer, reason });
  };
  const decisions = deals.rows.filter(({ status }) => status === "proposed").map(decide);
  return { sent: laneOf(task) === "market" ? decisions : [...decisions, outgoing("check_market", {})] };
}

function isSpokenFor(memory: GameMemory, { ingredient }: Deal): boolean {
  const isSale = (deal: Deal): boolean => deal.side === "BUY" && deal.status === "agreed";
  return (
    isListed(memory, ingredient) ||
    memory.deals.rows.some((deal) => isSale(deal) && deal.ingredient === ingredient)
  );
}

type Lot = Pick<MarketEntry, "side" | "ingredient" | "quantity" | "totalPrice">;

function meetsTerms(lot: Lot, { side, ingredient, quantity, price }: Deal): boolean {
  const isFair = side === "SELL" ? lot.totalPrice <= price : lot.totalPrice >= price;
  return lot.side === side && lot.ingredient === ingredient && lot.quantity === quantity && isFair;
}

/** Our latest move for a deal. */
export function callFor({ marketCalls }: GameMemory, deal: Deal): MarketCall | undefined {
  return marketCalls.rows.findLast(
    (call) =>
      call.reason === "deal" &&
      call.status !== "void" &&
      call.counterpartId === deal.counterpartId &&
      call.ingredient === deal.ingredient &&
      call.side !== deal.side &&
      call.timestamp >= deal.timestamp,
  );
}

/** A rival's entry that is what it promised, and that is still worth taking. */
export function agreedEntry(
  memory: GameMemory,
  entries: readonly MarketEntry[],
): { kind: "deal"; entries: MarketEntry[] } | undefined {
  const awaited = memory.deals.rows.filter(
    (deal) => isPending(deal) && callFor(memory, deal)?.status !== "traded",
  );
  const entry = entries.find((entry) =>
    awaited.some(
      (deal) =>
        entry.createdByRestaurantId === deal.counterpartId &&
        meetsTerms(entry, deal) &&
        appraise(memory, { ...deal, price: entry.totalPrice }, false).answer === "accept",
    ),
  );
  return entry && { kind: "deal", entries: [entry] };
}

/** Closes the deals that were kept, and those whose time ran out before the list was last read. */
export function reviewDeals(memory: GameMemory, isLastLook = false): void {
  const { deals, market } = memory;
  for (const deal of deals.rows.filter((deal) => isPending(deal) || deal.status === "proposed")) {
    const isOverdue = market.readAt >= (deal.dueAt ?? Infinity);
    if (callFor(memory, deal)?.status === "traded") deals.update(deal, { status: "kept" });
    else if (isOverdue && deal.status === "agreed" && letUsDown(memory, deal))
      deals.update(deal, { status: "broken" });
    else if (isOverdue || isLastLook) deals.update(deal, { status: "lapsed" });
  }
}

/** A seller is not to blame when a third party took its entry, or when we no longer wanted it. */
function letUsDown(memory: GameMemory, deal: Deal): boolean {
  // A crash can come between our yes and its sending.
  if (memory.mail.count("accept", deal) + memory.mail.count("confirmed", deal) === 0) return false;
  const call = callFor(memory, deal);
  if (deal.side === "BUY") return call?.status === "listed";
  return !memory.tables.intel_market_entries
    .find({ turnId: deal.turnId, restaurantId: deal.counterpartId })
    .some(
      (lot) =>
        meetsTerms(lot, deal) && (lot.status === "closed" || (isLive(lot) && call?.status !== "failed")),
    );
}
