import { countBy, mapValues, sumBy } from "es-toolkit";
import { get } from "es-toolkit/compat";
import { z } from "zod";
import { type Bid, basketCost, type MenuItem } from "../../../game/tools.ts";
import { pick } from "../draw.ts";
import type { ChangeKind } from "./change.ts";
import { type Noun, wordRefusal } from "./refusals.ts";

interface Bound {
  readonly meaning: string;
  readonly rule: keyof typeof KEEPS;
  readonly noun: Noun;
  /** The figures of a call that the rule is about. */
  readonly ofMenu?: (items: readonly MenuItem[]) => number[];
  readonly ofBasket?: (bids: readonly Bid[]) => number[];
  /** Where a JSON Schema would show it, under the tool's list. */
  readonly keyword?: string;
  readonly usual: readonly number[];
}

const KEEPS = {
  min: (figure: number, bound: number) => figure >= bound,
  max: (figure: number, bound: number) => figure <= bound,
  step: (figure: number, bound: number) => figure % bound === 0,
};

const price = {
  noun: "price",
  ofMenu: (items: readonly MenuItem[]) => items.map((item) => item.price),
} as const;
const bid = { noun: "bid", ofBasket: (bids: readonly Bid[]) => bids.map((line) => line.bid) } as const;
const quantity = {
  noun: "quantity",
  ofBasket: (bids: readonly Bid[]) => bids.map((line) => line.quantity),
} as const;

/** Each is named for the limit that it sets. */
const BOUNDS: Record<string, Bound> = {
  maxPrice: {
    meaning: "Caps prices",
    ...price,
    rule: "max",
    keyword: "price.maximum",
    usual: [150, 275, 300, 437, 500],
  },
  minPrice: {
    meaning: "Puts a floor under prices",
    ...price,
    rule: "min",
    keyword: "price.minimum",
    usual: [500, 730, 900],
  },
  priceStep: {
    meaning: "Takes only prices that are multiples of it",
    ...price,
    rule: "step",
    keyword: "price.multipleOf",
    usual: [5, 10, 25, 50],
  },
  minDishes: {
    meaning: "Wants a menu of at least so many dishes",
    noun: "dishes",
    ofMenu: (items) => [items.length],
    rule: "min",
    keyword: "minItems",
    usual: [10, 40, 120],
  },
  maxDishes: {
    meaning: "Caps a menu's length",
    noun: "dishes",
    ofMenu: (items) => [items.length],
    rule: "max",
    keyword: "maxItems",
    usual: [12, 37, 60, 100, 150],
  },
  minBid: {
    meaning: "Wants bids of at least so much",
    ...bid,
    rule: "min",
    keyword: "bid.minimum",
    usual: [3, 4, 5, 7, 10],
  },
  maxBid: { meaning: "Caps bids", ...bid, rule: "max", keyword: "bid.maximum", usual: [1, 2, 3] },
  bidStep: {
    meaning: "Takes only bids that are multiples of it",
    ...bid,
    rule: "step",
    keyword: "bid.multipleOf",
    usual: [2, 5],
  },
  quantityStep: {
    meaning: "Sells an ingredient only in multiples of it",
    ...quantity,
    rule: "step",
    keyword: "quantity.multipleOf",
    usual: [2, 5, 6, 10],
  },
  minQuantity: {
    meaning: "Sells an ingredient in lots of at least so many",
    ...quantity,
    rule: "min",
    keyword: "quantity.minimum",
    usual: [5, 8, 10],
  },
  maxQuantity: {
    meaning: "Caps the units of one ingredient",
    ...quantity,
    rule: "max",
    keyword: "quantity.maximum",
    usual: [6, 10, 13, 20],
  },
  minLines: {
    meaning: "Wants a basket of at least so many lines",
    noun: "order",
    ofBasket: (bids) => [bids.length],
    rule: "min",
    keyword: "minItems",
    usual: [10, 40, 60],
  },
  maxLines: {
    meaning: "Caps a basket's length",
    noun: "order",
    ofBasket: (bids) => [bids.length],
    rule: "max",
    keyword: "maxItems",
    usual: [30, 43, 50],
  },
  maxLinesEach: {
    meaning: "Caps the lines that one ingredient may take in a basket",
    noun: "order",
    ofBasket: (bids) => Object.values(countBy(bids, (line) => line.ingredient)),
    rule: "max",
    usual: [1],
  },
  minUnits: {
    meaning: "Wants a basket of at least so many units",
    noun: "order",
    ofBasket: (bids) => [sumBy(bids, (line) => line.quantity)],
    rule: "min",
    usual: [300, 1500, 1900],
  },
  maxUnits: {
    meaning: "Caps a basket's units",
    noun: "order",
    ofBasket: (bids) => [sumBy(bids, (line) => line.quantity)],
    rule: "max",
    usual: [300, 420, 500],
  },
  minSpend: {
    meaning: "Wants a basket that costs at least so much",
    noun: "order",
    ofBasket: (bids) => [basketCost(bids)],
    rule: "min",
    // A first turn has 2,000, and a floor above that would leave nothing to play.
    usual: [1500, 1750, 1900],
  },
  maxSpend: {
    meaning: "Caps a basket's cost",
    noun: "order",
    ofBasket: (bids) => [basketCost(bids)],
    rule: "max",
    usual: [400, 555, 800],
  },
};

export const BOUND_CHANGES = mapValues(
  BOUNDS,
  ({ meaning, rule, noun, ofMenu, ofBasket, keyword, usual }, name): ChangeKind => ({
    meaning,
    value: z.coerce.number().int().min(1),
    draw: (_, random) => pick(usual, random()),
    isRule: true,
    notice: "new_rule",
    limits: ({ value }) => ({ [name]: value }),
    refuse(call, change) {
      const figures =
        call.name === "save_menu"
          ? ofMenu?.(call.args.items)
          : call.name === "closed_bid" && ofBasket?.(call.args.bids);
      const isKept = (figures || []).every((figure) => KEEPS[rule](figure, Number(change.value)));
      return isKept ? undefined : wordRefusal(change, noun, rule);
    },
    list(tools, { shown, value }) {
      if (!shown || !keyword) return;
      const [tool, list] = ofMenu ? ["save_menu", "items"] : ["closed_bid", "bids"];
      const [word = "", field] = keyword.split(".").reverse();
      const path = `inputSchema.properties.${list}${field ? `.items.properties.${field}` : ""}`;
      const listed: object | undefined = tools.find((one) => one.name === tool);
      Object.assign(get(listed, path) ?? {}, { [word]: value });
    },
  }),
);
