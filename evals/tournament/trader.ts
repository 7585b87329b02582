import { z } from "zod";
import { createOfferReader } from "../../game/offers/reader.ts";
import { canCook } from "../../game/stock.ts";
import { MarketEntry, type Recipe } from "../../game/wire.ts";
import {
  chooseDeal,
  type Deal,
  emergencyPurchase,
  judgeOffer,
  type Position,
  reviewListings,
} from "../../strategy/market.ts";
import type { Plan } from "../../strategy/plan.ts";
import { callTool } from "../arena/rules/calls.ts";
import { readMarket } from "../arena/rules/reads.ts";
import type { Delivery, Game } from "../arena/rules/state.ts";
import { teamOf } from "../arena/rules/table.ts";

/** `buying` is what `opuscoli play` does by default; `all` adds selling. */
export type MarketMode = "off" | "buying" | "all";

export interface Trader {
  /** Answers offers and trades, before service. */
  shop(plan: Plan, news: readonly Delivery[]): void;
  /** Buys what an order lacks, if that pays. Returns the price of the order saved, or 0. */
  rescue(plan: Plan, recipe: Recipe, remaining: number): number;
}

const Letter = z.object({ senderId: z.coerce.number(), text: z.string() });

function entriesOf(game: Game): MarketEntry[] {
  return MarketEntry.array().parse(readMarket(game).body);
}

/** Plays the product's market rules in one seat. */
export function createTrader(game: Game, seat: number, mode: MarketMode): Trader {
  const us = teamOf(game, seat);
  const selling = mode === "all";
  const read = createOfferReader(game.catalog.ingredients);
  const call = (name: string, args: object): boolean => !callTool(game, seat, name, args).isError;
  const positionOf = (plan: Plan, remaining = 1): Position => {
    return { ourId: seat, catalog: game.catalog, plan, stock: us.stock, balance: us.balance, remaining };
  };

  // An entry whose owner has run out stays listed, so each is tried once.
  const tried = new Set<number>();
  const untried = (): MarketEntry[] => entriesOf(game).filter(({ id }) => !tried.has(id));
  const take = ({ entries }: Deal): boolean =>
    entries.every(({ id }) => {
      tried.add(id);
      return call("execute_transaction", { market_entry_id: id });
    });

  function answer(plan: Plan, { senderId, text }: z.infer<typeof Letter>): void {
    const reading = read(text);
    if (reading.kind !== "offer" || (reading.terms.side === "BUY" && !selling)) return;
    const verdict = judgeOffer(positionOf(plan), reading.terms);
    if (verdict.answer !== "refuse")
      call("send_message", { recipient_id: senderId, text: `Agreed at ${verdict.price}.` });
  }

  function list(plan: Plan): void {
    const listings = reviewListings(positionOf(plan), entriesOf(game));
    for (const { id } of listings.withdraw) call("delete_market_entry", { market_entry_id: id });
    for (const entry of listings.list) call("create_market_entry", entry);
  }

  return {
    shop(plan, news) {
      if (mode === "off" || news.length === 0) return;
      for (const { event } of news) if (event.type === "new_message") answer(plan, Letter.parse(event.data));
      const nextDeal = (): Deal | undefined =>
        chooseDeal(positionOf(plan), untried(), { buying: true, selling });
      for (let deal = nextDeal(); deal; deal = nextDeal()) take(deal);
      if (selling) list(plan);
    },
    rescue(plan, recipe, remaining) {
      if (mode === "off" || canCook(recipe, us.stock)) return 0;
      const price = us.menu.find(({ name }) => name === recipe.name)?.price ?? 0;
      const deal = emergencyPurchase(positionOf(plan, remaining), untried(), { recipe, price });
      return deal && take(deal) ? price : 0;
    },
  };
}
