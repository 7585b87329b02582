import { sumBy } from "es-toolkit";
import type { Bid, MenuItem, ToolCall } from "../../game/tools.ts";
import { type Bounds, limitBasket, limitMenu } from "../within-limits.ts";

/** A dish at its price, or an ingredient at its bid, so that one search serves both. A dish's quantity is 1. */
export interface Line {
  readonly name: string;
  readonly price: number;
  readonly quantity: number;
}

/** A number in a line, with the limits that can bound it. */
export interface Figure {
  readonly key: "price" | "quantity";
  /** Its name in the tool's arguments. */
  readonly argument: string;
  readonly floor: "minPrice" | "minBid" | "minQuantity";
  readonly ceiling: "maxPrice" | "maxBid" | "maxQuantity";
  readonly step: "priceStep" | "bidStep" | "quantityStep";
}

/** A tool that takes a list, of which the last one accepted stands. That is what makes it safe to try things. */
export interface ListTool {
  readonly name: "save_menu" | "closed_bid";
  readonly argument: "items" | "bids";
  readonly figures: readonly Figure[];
  readonly shortest: "minDishes" | "minLines";
  readonly longest: "maxDishes" | "maxLines";
  readonly ban: "bannedDishes" | "bannedIngredients";
  /** Prices and quantities to try when no line of ours is accepted, the likeliest first. */
  readonly guesses: readonly (readonly [price: number, quantity: number])[];
  call(lines: readonly Line[]): ToolCall;
  fit(lines: readonly Line[], bounds: Bounds): Line[];
}

export const menuLines = (menu: readonly MenuItem[]): Line[] =>
  menu.map(({ name, price }) => ({ name, price, quantity: 1 }));
export const basketLines = (bids: readonly Bid[]): Line[] =>
  bids.map(({ ingredient, bid, quantity }) => ({ name: ingredient, price: bid, quantity }));
export const itemsOf = (lines: readonly MenuItem[]): MenuItem[] =>
  lines.map(({ name, price }) => ({ name, price }));
export const bidsOf = (lines: readonly Line[]): Bid[] =>
  lines.map(({ name, price, quantity }) => ({ ingredient: name, bid: price, quantity }));
export const unitsOf = (lines: readonly Line[]): number => sumBy(lines, ({ quantity }) => quantity);
export const costOf = (lines: readonly Line[]): number =>
  sumBy(lines, ({ price, quantity }) => price * quantity);

export const PRICE: Figure = {
  key: "price",
  argument: "price",
  floor: "minPrice",
  ceiling: "maxPrice",
  step: "priceStep",
};

export const MENU: ListTool = {
  name: "save_menu",
  argument: "items",
  figures: [PRICE],
  shortest: "minDishes",
  longest: "maxDishes",
  ban: "bannedDishes",
  guesses: [100, 1000, 500, 10, 300, 50, 200, 750, 1].map((price) => [price, 1]),
  call: (lines) => ({ name: "save_menu", args: { items: itemsOf(lines) } }),
  fit: limitMenu,
};

export const BASKET: ListTool = {
  name: "closed_bid",
  argument: "bids",
  figures: [
    { key: "price", argument: "bid", floor: "minBid", ceiling: "maxBid", step: "bidStep" },
    {
      key: "quantity",
      argument: "quantity",
      floor: "minQuantity",
      ceiling: "maxQuantity",
      step: "quantityStep",
    },
  ],
  shortest: "minLines",
  longest: "maxLines",
  ban: "bannedIngredients",
  guesses: [
    [10, 1],
    [1, 1],
    [1, 10],
    [10, 10],
    [3, 5],
    [100, 1],
    [2, 100],
    [1, 60],
    [50, 10],
  ],
  call: (lines) => ({ name: "closed_bid", args: { bids: bidsOf(lines) } }),
  fit: (lines, bounds) => basketLines(limitBasket(bidsOf(lines), bounds)),
};
