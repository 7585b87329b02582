import { resolve } from "node:path";
import { omit, without } from "es-toolkit";
import { UserError } from "../../game/errors.ts";
import { type Limits, mergeLimits } from "../../game/limits.ts";
import { MAX_PRICE } from "../../game/rules.ts";
import type { StandingOrders } from "../../game/standing-orders.ts";
import { formatSpec, parseSpec } from "../../strategy/parameters.ts";
import type { Archive } from "../../tools/memory/archive.ts";
import { ingredientNamed, pickByName, rivalNamed } from "./names.ts";

export type Edit = (orders: StandingOrders) => StandingOrders;

/** One name that `opuscoli set` takes. `set` and `liftOne` throw on a bad value. */
export interface Order {
  /** The values that lift it. */
  readonly liftedBy: readonly string[];
  set(value: string, archive: Archive): Edit | Promise<Edit>;
  readonly lift: Edit;
  liftOne?(value: string, archive: Archive): Edit | Promise<Edit>;
  /** Its values, as `set` takes them. */
  show(orders: StandingOrders): readonly (string | number)[];
}

const OFF = ["off", "none"];
const PAUSED = ["off", "pause", "paused", "false", "no"];

const replacing =
  (change: (limits: Partial<Limits>) => Partial<Limits>): Edit =>
  (orders) => ({ ...orders, limits: mergeLimits({ ...orders.limits, ...change(orders.limits) }) });
const lifting = (name: keyof Limits): Edit => replacing(() => ({ [name]: undefined }));

function amount(name: "maxPrice" | "reserve", least: number, most: number, wanted: string): Order {
  return {
    liftedBy: OFF,
    set(text) {
      const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
      if (!(value >= least && value <= most)) throw new UserError(`"${text}" is not ${wanted}, or "off".`);
      return replacing(() => ({ [name]: value }));
    },
    lift: lifting(name),
    show: ({ limits }) => (limits[name] === undefined ? [] : [limits[name]]),
  };
}

export const ORDERS: Readonly<Record<string, Order>> = {
  "max-price": amount("maxPrice", 1, MAX_PRICE, `a whole number from 1 to ${MAX_PRICE}`),
  reserve: amount("reserve", 0, Number.MAX_SAFE_INTEGER, "a whole number, 0 or more"),
  ban: {
    liftedBy: OFF,
    async set(text, archive) {
      const name = await ingredientNamed(text, archive);
      return replacing(({ bannedIngredients = [] }) => ({ bannedIngredients: [...bannedIngredients, name] }));
    },
    lift: lifting("bannedIngredients"),
    liftOne: (text) =>
      replacing(({ bannedIngredients: banned = [] }) => ({
        bannedIngredients: without(banned, pickByName(text, banned, String, "banned ingredient")),
      })),
    show: ({ limits }) => limits.bannedIngredients ?? [],
  },
  block: {
    liftedBy: OFF,
    async set(text, archive) {
      const id = await rivalNamed(text, archive);
      return replacing(({ blockedRivals = [] }) => ({ blockedRivals: [...blockedRivals, id] }));
    },
    lift: lifting("blockedRivals"),
    async liftOne(text, archive) {
      const id = /^\d+$/.test(text) ? text : String(await rivalNamed(text, archive));
      return replacing(({ blockedRivals: blocked = [] }) => ({
        blockedRivals: without(blocked, pickByName(id, blocked, String, "blocked rival")),
      }));
    },
    show: ({ limits }) => limits.blockedRivals ?? [],
  },
  bidding: {
    liftedBy: ["on", "resume", "true", "yes"],
    set(text) {
      if (!PAUSED.includes(text.toLowerCase())) throw new UserError(`"${text}" is neither "on" nor "off".`);
      return replacing(() => ({ isBiddingPaused: true }));
    },
    lift: lifting("isBiddingPaused"),
    show: ({ limits }) => (limits.isBiddingPaused ? ["off"] : []),
  },
  strategy: {
    liftedBy: [...OFF, "default"],
    async set(text) {
      const [{ loadStrategy }, { STRATEGIES }] = await Promise.all([
        import("../load-strategy.ts"),
        import("../../strategy/registry.ts"),
      ]);
      await loadStrategy(text);
      const { source, values } = parseSpec(text);
      // The player may run in another folder.
      const where = Object.hasOwn(STRATEGIES, source.toLowerCase()) ? source.toLowerCase() : resolve(source);
      return (orders) => ({ ...orders, strategy: formatSpec(where, values) });
    },
    lift: (orders) => omit(orders, ["strategy"]),
    show: ({ strategy }) => (strategy === undefined ? [] : [strategy]),
  },
};
