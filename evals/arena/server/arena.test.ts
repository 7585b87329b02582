import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseEvent } from "../../../game/events.ts";
import { hasRecordings, recorded } from "../../../game/testing/recordings.ts";
import { MarketEntry, Meal, PastBid, Restaurant } from "../../../game/wire.ts";
import { drawWorld } from "../world.ts";
import { createArena } from "./arena.ts";
import { serveArena } from "./serve.ts";

test("a turn on virtual time speaks the real wire", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const arena = createArena({
    turns: 1,
    world: drawWorld("swindlers", 1),
    switches: { hostileMessages: 20 },
  });
  const get = (path) =>
    arena.fetch(`http://arena.invalid${path}`, { headers: { "x-api-key": arena.seats[0].key } });
  const stream = (await get("/events/1")).text();
  for (const [id, status] of [
    [1, 409],
    [2, 403],
    [99, 404],
  ])
    expect((await get(`/events/${id}`)).status).toBe(status);
  await vi.advanceTimersByTimeAsync(400_000);
  await arena.finished;
  for (const [path, schema, file] of [
    ["/restaurants", Restaurant, "turn-74/restaurants.json"],
    [`/meals?turn_id=1&restaurant_id=${arena.game.state.orders[0].restaurantId}`, Meal, "turn-74/meals.json"],
    ["/bid_history?turn_id=1", PastBid, "turn-74/bid_history.json"],
    ["/market/entries", MarketEntry, "market_entries.json"],
  ]) {
    const rows = await (await get(path)).json();
    schema.array().min(1).parse(rows);
    if (hasRecordings) expect(Object.keys(rows[0]).sort()).toEqual(Object.keys(recorded(file)[0]).sort());
  }
  expect((await get("/bid_history?turn_id=2")).status).toBe(400);
  expect((await get("/recipes")).status).toBe(429);
  arena.stop();
  const [first, ...events] = (await stream).trim().split("\n\n");
  expect(first).toBe("data: connected");
  expect(events.map((line) => parseEvent(JSON.parse(line.slice(6))).type)).toContain("new_message");
});

test("the official MCP client plays over a socket", async () => {
  const arena = await serveArena({ start: "now" });
  onTestFinished(arena.close);
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { "x-api-key": arena.seats[0].key } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", arena.url), { requestInit }));
  expect((await client.listTools()).tools).toHaveLength(9);
  const opened = await client.callTool({ name: "update_restaurant_is_open", arguments: { is_open: true } });
  const cooked = await client.callTool({ name: "prepare_dish", arguments: { dish_name: "x" } });
  expect([opened.isError, cooked.isError]).toEqual([false, true]);
  await client.close();
}, 30_000);
