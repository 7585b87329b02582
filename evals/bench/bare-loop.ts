import { EventSource } from "eventsource";
import { z } from "zod";
import { createCatalog } from "../../game/catalog.ts";
import { type GameEvent, parseEvent } from "../../game/events.ts";
import { createOrderReader } from "../../game/orders/reader.ts";
import type { ToolCall } from "../../game/tools.ts";
import { isWaiting, Meal, Recipe, Restaurant } from "../../game/wire.ts";

// The floor for the benchmark: the least that can serve a customer. No graph, no database and no recovery.

const { GAME_URL, GAME_API_KEY = "", RESTAURANT_ID } = process.env;
const headers = {
  "x-api-key": GAME_API_KEY,
  "content-type": "application/json",
  accept: "application/json, text/event-stream",
};
const PRICE = 850;
const POLL_MS = 60;

const read = async (path: string): Promise<unknown> => (await fetch(GAME_URL + path, { headers })).json();

async function call({ name, args }: ToolCall): Promise<void> {
  const body = JSON.stringify({
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name, arguments: args },
  });
  await (await fetch(`${GAME_URL}/mcp`, { method: "POST", headers, body })).json();
}

const catalog = createCatalog(z.array(Recipe).parse(await read("/recipes")));
const reader = createOrderReader(catalog);
const seen = new Set<string>();
let waiting: { dish: string | null; customerId: string }[] = [];
let [turn, balance, unmatched] = [0, 0, 0];

async function matchMeals(): Promise<void> {
  for (const meal of z
    .array(Meal)
    .parse(await read(`/meals?turn_id=${turn}&restaurant_id=${RESTAURANT_ID}`))) {
    if (seen.has(meal.id) || !isWaiting(meal)) continue;
    seen.add(meal.id);
    unmatched--;
    waiting.push({ dish: reader.read(meal.request).dish, customerId: meal.customerId });
  }
}

async function onEvent({ type, data }: GameEvent): Promise<void> {
  if (type === "client_spawned") {
    unmatched++;
    await call({ name: "prepare_dish", args: { dish_name: reader.read(data.orderText).dish ?? "" } });
  } else if (type === "preparation_complete") {
    const customer = waiting.find(({ dish }) => dish === data.dish);
    waiting = waiting.filter((other) => other !== customer);
    await call({ name: "serve_dish", args: { dish_name: data.dish, client_id: customer?.customerId ?? "" } });
  } else if (type === "game_started") {
    [turn, waiting, unmatched] = [data?.turn_id ?? 0, [], 0];
    balance = Restaurant.parse(await read(`/restaurant/${RESTAURANT_ID}`)).balance;
  } else if (type === "game_phase_changed" && data.phase === "closed_bid") {
    const quantity = Math.min(200, Math.floor(balance / catalog.ingredients.length));
    await call({
      name: "closed_bid",
      args: { bids: catalog.ingredients.map((ingredient) => ({ ingredient, bid: 1, quantity })) },
    });
  } else if (type === "game_phase_changed" && data.phase === "waiting") {
    await call({
      name: "save_menu",
      args: { items: catalog.recipes.map(({ name }) => ({ name, price: PRICE })) },
    });
    await call({ name: "update_restaurant_is_open", args: { is_open: true } });
  }
}

const source = new EventSource(`${GAME_URL}/events/${RESTAURANT_ID}`, {
  fetch: (url, init) => fetch(url, { ...init, headers }),
});
source.onmessage = ({ data }) => {
  const event = data === "connected" ? undefined : parseEvent(JSON.parse(data));
  if (event) void onEvent(event);
};
setInterval(() => unmatched > 0 && matchMeals(), POLL_MS);
process.on("SIGTERM", () => process.exit(0));
