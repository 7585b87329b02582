import { isPlainObject } from "es-toolkit";
import { type ZodError, z } from "zod";
import { STARTING_REPUTATION } from "./rules.ts";
import {
  KitchenPlate,
  MarketEntry,
  Meal,
  Menu,
  PastBid,
  Recipe,
  Restaurant,
  respelt,
  rowsOf,
} from "./wire.ts";

// `wire.ts` describes the replies as the real server sent them. Here is what we make of a field that comes
// otherwise. A field with no repair, or whose repair fails, is one that decisions need, so its row is dropped.

type Fields = Readonly<Record<string, unknown>>;

export interface Shape<Row> {
  readonly schema: z.ZodType<Row>;
  /** Each is given the odd value, and the row as it came. */
  readonly repairs: Readonly<Record<string, (value: unknown, row: Fields) => unknown>>;
}

export interface Salvaged<Row> {
  readonly row?: Row | undefined;
  /** Why there is no row; or, beside a row, what was repaired. */
  readonly error?: ZodError | undefined;
}

export function salvage<Row>({ schema, repairs }: Shape<Row>, json: unknown): Salvaged<Row> {
  const { data, error } = schema.safeParse(json);
  if (!error || !isPlainObject(json)) return { row: data, error };
  const row = fieldsOf(respelt(json));
  const oddFields = new Set(schema.safeParse(row).error?.issues.map(({ path }) => String(path[0])));
  const repaired = [...oddFields]
    .map((field) => [field, repairs[field]?.(row[field], row)])
    .filter(([, value]) => value !== undefined);
  const second = schema.safeParse({ ...row, ...Object.fromEntries(repaired) });
  return { row: second.data, error: second.error ?? error };
}

/** A list as it is, or the one that a wrapper such as `{data: […], errors: []}` holds. An empty one may come as null. */
export function listIn(json: unknown): unknown[] | undefined {
  if (json === null) return [];
  const lists = listsIn(json);
  const filled = lists.filter(({ length }) => length > 0);
  return filled.length > 1 ? undefined : (filled[0] ?? lists[0]);
}

/** Those that lie nearest the top. */
function listsIn(json: unknown): unknown[][] {
  if (Array.isArray(json)) return [json];
  const values = Object.values(fieldsOf(json));
  return values.some(Array.isArray) ? values.filter(Array.isArray) : values.flatMap(listsIn);
}

const fieldsOf = (value: unknown): Fields => (isPlainObject(value) ? value : {});
const isFilled = (value: unknown): boolean => typeof value === "object" && value !== null;
const nothing = (): null => null;

function asNumber(value: unknown): number | undefined {
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

/** A name, be it bare or as `{name}`. */
function asName(value: unknown): string | undefined {
  return z.string().safeParse(fieldsOf(value).name ?? value).data;
}

/** Units by ingredient, from an object or a list. A count that cannot be read becomes `otherwise`. */
function asUnits(value: unknown, otherwise: number): Record<string, number> {
  const lines = Array.isArray(value)
    ? value.map((line) => [asName(fieldsOf(line).ingredient ?? line), fieldsOf(line).quantity] as const)
    : Object.entries(fieldsOf(value));
  return Object.fromEntries(lines.map(([name = "", units]) => [name, asNumber(units) ?? otherwise]));
}

const MenuItems = rowsOf(z.object({ name: z.string(), price: z.preprocess(asNumber, z.number()) }));
const asMenuItems = (value: unknown): unknown => MenuItems.parse(listIn(value) ?? []);

/** The real recipes' longest cooking time and median prestige. */
const USUAL = { preparationTimeMs: 15_000, prestige: 62 };

export const RECIPE: Shape<Recipe> = {
  // No dish can be checked against an intolerance unless all its ingredients are known.
  schema: Recipe.refine(({ ingredients }) => Object.keys(ingredients).length > 0 && !("" in ingredients), {
    path: ["ingredients"],
    message: "expected named ingredients",
  }),
  repairs: {
    ingredients: (value) => asUnits(value, 1),
    preparationTimeMs: (value) => Math.max(0, asNumber(value) ?? USUAL.preparationTimeMs),
    prestige: (value) => asNumber(value) ?? USUAL.prestige,
  },
};

export const MENU: Shape<z.infer<typeof Menu>> = { schema: Menu, repairs: { items: asMenuItems } };

/** `known` gives what we otherwise know of a restaurant, which stands in for a field that the server leaves out. */
export function restaurantShape(known: (id: number) => Partial<Restaurant>): Shape<Restaurant> {
  const of = ({ id }: Fields): Partial<Restaurant> => known(Number(id));
  return {
    schema: Restaurant.extend({ menu: Menu.transform(({ items }) => items) }),
    repairs: {
      name: (_, row) => of(row).name ?? `Restaurant ${row.id}`,
      balance: asNumber,
      reputation: (value, row) => asNumber(value) ?? of(row).reputation ?? STARTING_REPUTATION,
      isOpen: (value) =>
        z
          .stringbool()
          .catch(true)
          .parse(typeof value === "object" ? "" : String(value)),
      inventory: (value, row) => (isFilled(value) ? asUnits(value, 0) : (of(row).inventory ?? {})),
      kitchen: (value, row) =>
        isFilled(value)
          ? rowsOf(KitchenPlate).parse(listIn(value)?.map(respelt) ?? [])
          : (of(row).kitchen ?? []),
      menu: (value, row) => ({
        items: isFilled(value) && listIn(value) ? asMenuItems(value) : (of(row).menu ?? []),
      }),
    },
  };
}

export const MEAL: Shape<Meal> = {
  schema: Meal,
  repairs: {
    id: (_, { customerId, startTime }) => startTime && `${customerId} at ${startTime}`,
    customerId: (_, { customer }) => fieldsOf(customer).id,
    customer: (value) => ({ name: asName(value) ?? "" }),
    request: () => "",
    status: (_, { executed }) => (executed === true ? "served" : "waiting"),
    restaurantId: nothing,
    startTime: nothing,
    servedDishId: nothing,
  },
};

const lot = { ingredient: (value: unknown): unknown => ({ name: asName(value) }), quantity: asNumber };

export const PAST_BID: Shape<PastBid> = { schema: PastBid, repairs: { ...lot, priceForEach: asNumber } };

export const MARKET_ENTRY: Shape<MarketEntry> = {
  schema: MarketEntry,
  repairs: { ...lot, totalPrice: asNumber, side: (value) => String(value).toUpperCase() },
};
