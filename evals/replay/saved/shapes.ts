import { isPlainObject, maxBy, uniq } from "es-toolkit";
import { GameEvent } from "../../../game/events.ts";
import { MEAL, PAST_BID, RECIPE, restaurantShape, type Shape, salvage } from "../../../game/salvage.ts";
import type { Meal, PastBid, Recipe, Restaurant } from "../../../game/wire.ts";
import { checked, parseJson } from "../../files.ts";
import type { Document } from "./documents.ts";
import { type Place, placeByFields, placeByName, timeIn } from "./place.ts";

type Found =
  | { readonly kind: "recipe"; readonly value: Recipe }
  | { readonly kind: "restaurant"; readonly value: Restaurant }
  | { readonly kind: "meal"; readonly value: Meal }
  | { readonly kind: "bid"; readonly value: PastBid; readonly id: unknown }
  | { readonly kind: "event"; readonly value: GameEvent; readonly isBare?: boolean };

/** One row of a reply, or one event, and where it lay. */
export type Find = Found & { readonly file: string; place: Place };

type Fields = Record<string, unknown>;

const RESTAURANT = restaurantShape(() => ({}));
const EVENT_TYPES: readonly unknown[] = GameEvent.options.map(({ shape }) => shape.type.value);
const TYPE_FIELDS = ["type", "event", "event_type", "eventType", "event_name", "kind", "name"];
const DATA_FIELDS = ["data", "payload", "event_data", "eventData", "body"];

/** The server's replies and events in one value, at any depth, in the order that they stand. */
export function findsIn({ json, where, prefix, eventName }: Document, file: string, outer: Place): Find[] {
  const finds: Find[] = [];

  function walk(value: unknown, place: Place, path: string): void {
    const from = finds.length;
    for (const [index, item] of Array.isArray(value) ? value.entries() : [])
      walk(
        typeof item === "string" && /^data: ?\{/.test(item) ? jsonIn(item, where) : item,
        place,
        `${path}.${index}`,
      );
    if (!isPlainObject(value)) return;
    const here = placeByFields(place, value);
    const found = recognise(value, path ? `${where}: ${path.slice(1)}` : where);
    if (found !== undefined) return void (found && finds.push({ ...found, file, place: here }));
    for (const [key, item] of Object.entries(value)) {
      const inner = typeof item === "string" && !isStrangersText(value, key) ? jsonIn(item, where) : item;
      if (typeof inner === "object") walk(inner, placeByName(here, key), `${path}.${key}`);
    }
    dateByNeighbours(finds.slice(from));
  }

  // A stream or a log line may give the type first, and then the data alone.
  const type = eventName ?? /(\w+)\W*(?:data\W*)?$/.exec(prefix.slice(-100))?.[1];
  const isData = EVENT_TYPES.includes(type) && !("type" in Object(json));
  walk(
    (isData && GameEvent.safeParse({ type, data: json }).data) || json,
    { ...outer, time: timeIn(prefix) ?? outer.time },
    "",
  );
  return finds;
}

/** Null for something of the server's that bears on no decision, and undefined for anything else. */
function recognise(object: Fields, where: string): Found | null | undefined {
  const has = (...fields: string[]): boolean => fields.every((field) => field in object);
  const read = <Row>(shape: Shape<Row>): Row =>
    salvage(shape, object).row ?? checked(shape.schema, object, where);
  if (has("priceForEach", "restaurantId", "ingredient"))
    return { kind: "bid", value: read(PAST_BID), id: object.id };
  if (has("id", "request", "customerId")) return { kind: "meal", value: read(MEAL) };
  if (has("name", "ingredients", "preparationTimeMs")) return { kind: "recipe", value: read(RECIPE) };
  if (has("id", "name", "balance", "isOpen", "menu")) return { kind: "restaurant", value: read(RESTAURANT) };
  // The market's list shows entries only as they ended.
  if (has("side", "totalPrice")) return null;

  const type = TYPE_FIELDS.map((field) => object[field]).find((name) => EVENT_TYPES.includes(name));
  if (type === "heartbeat") return null;
  if (type === undefined) {
    const bare = has("clientName") && GameEvent.safeParse({ type: "client_spawned", data: object }).data;
    return bare ? { kind: "event", value: bare, isBare: true } : undefined;
  }
  const wrapped = DATA_FIELDS.map((field) => object[field])
    .map((data) => (typeof data === "string" ? parseJson(data, where) : data))
    .find(isPlainObject);
  if (wrapped && EVENT_TYPES.includes(wrapped.type)) return undefined;
  const value = [wrapped, object]
    .map((data) => data && GameEvent.safeParse({ type, data }).data)
    .find(Boolean);
  if (value) return { kind: "event", value };
  // In the server's own envelope, it is damage. In any other, it may be the team's note about an event.
  return has("type", "data") && type !== "message"
    ? { kind: "event", value: checked(GameEvent, object, where) }
    : undefined;
}

/** A reply kept as a string, as a browser's HAR file keeps it, or an event kept as its raw line. */
function jsonIn(text: string, where: string): unknown {
  return /^(?:data: ?)?[{[]/.test(text) ? parseJson(text.replace(/^data:/, ""), where) : undefined;
}

/** Rivals and customers write these fields, and may forge an event in them. */
function isStrangersText(owner: Fields, key: string): boolean {
  const isText = /^(?:text|message_?text|order_?text|request)$/i.test(key) && !("mimeType" in owner);
  return isText || Object.keys(owner).some((field) => /^sender/i.test(field));
}

/** `/restaurants` names no turn. One such reply, saved beside meals or bids, is of their latest turn. */
export function dateByNeighbours(finds: readonly Find[]): void {
  const restaurants = finds.filter((find) => find.kind === "restaurant");
  // Our own restaurant may be there twice: in the list, and from `/restaurant/:id`.
  const isOneReply = restaurants.length - uniq(restaurants.map(({ value }) => value.id)).length <= 1;
  if (restaurants.length === 0 || !isOneReply || restaurants.some(({ place }) => place.turn)) return;
  if (finds.some(({ kind }) => kind === "event")) return;
  const turn = maxBy(finds, ({ place }) => place.turn ?? 0)?.place.turn;
  for (const find of restaurants) find.place = { ...find.place, turn };
}
