// A whole player for the arena, with no dependency and nothing from Opuscoli. docs/protocol.md explains each step.
//
//   opuscoli arena --speed 20 --turns 3 > seat.env
//   node --env-file=seat.env examples/bot.mjs

import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

const { GAME_URL, GAME_API_KEY, RESTAURANT_ID } = process.env;
const [DISHES, PORTIONS, PRICE] = [30, 3, 500];

async function ask(path, { headers, ...init } = {}) {
  const reply = await fetch(GAME_URL + path, { ...init, headers: { "x-api-key": GAME_API_KEY, ...headers } });
  if (reply.status === 429) return sleep(250).then(() => ask(path, { headers, ...init }));
  if (!reply.ok) throw new Error(`${path} answered ${reply.status}: ${await reply.text()}`);
  return reply;
}

const read = async (path) => (await ask(path)).json();

async function call(name, args) {
  const reply = await ask("/mcp", {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } }),
  });
  const { result } = await reply.json();
  if (result.isError) console.log(`${name} was refused: ${result.content[0].text}`);
}

const menu = (await read("/recipes")).slice(0, DISHES);
let turn;

/** The dish that an order names, or whose ingredients it lists. Nothing, if the customer cannot eat it. */
function dishFor(order) {
  const [wish, intolerance] = order.split(". I'm intolerant to ");
  const recipe = menu
    .toSorted((a, b) => b.name.length - a.name.length)
    .find(({ name, ingredients }) => {
      const listed = wish.match(/^I want something with (.*)/)?.[1].split(/, (?:and )?/);
      return listed ? String(listed.sort()) === String(Object.keys(ingredients).sort()) : wish.endsWith(name);
    });
  return recipe?.ingredients[intolerance] ? undefined : recipe?.name;
}

const onPhase = {
  async closed_bid() {
    const units = {};
    for (const name of menu.flatMap(({ ingredients }) => Object.keys(ingredients)))
      units[name] = (units[name] ?? 0) + PORTIONS;
    const bids = Object.entries(units).map(([ingredient, quantity]) => ({ ingredient, quantity, bid: 1 }));
    await call("closed_bid", { bids });
  },
  async waiting() {
    await call("save_menu", { items: menu.map(({ name }) => ({ name, price: PRICE })) });
    await call("update_restaurant_is_open", { is_open: true });
  },
  async stopped() {
    console.log(`After turn ${turn} the balance is ${(await read(`/restaurant/${RESTAURANT_ID}`)).balance}.`);
  },
};

const onEvent = {
  game_started({ turn_id }) {
    turn = turn_id;
  },
  game_phase_changed: ({ phase }) => onPhase[phase]?.(),
  async client_spawned({ orderText }) {
    const dish_name = dishFor(orderText);
    if (dish_name) await call("prepare_dish", { dish_name });
  },
  async preparation_complete({ dish }) {
    const meals = await read(`/meals?turn_id=${turn}&restaurant_id=${RESTAURANT_ID}`);
    const waiting = meals.filter(({ status }) => status !== "served" && status !== "cancelled");
    // A plate goes to a customer's oldest meal, so only that one counts.
    const isOldest = (meal) => waiting.find(({ customerId }) => customerId === meal.customerId) === meal;
    const meal = waiting.find((each) => isOldest(each) && dishFor(each.request) === dish);
    if (meal) await call("serve_dish", { dish_name: dish, client_id: String(meal.customerId) });
  },
};

// The arena ends the stream when the game is over, and the bot ends with it.
const stream = await ask(`/events/${RESTAURANT_ID}`);
for await (const line of createInterface(Readable.fromWeb(stream.body))) {
  if (!line.startsWith("data: {")) continue;
  const { type, data } = JSON.parse(line.slice("data: ".length));
  await onEvent[type]?.(data);
}
