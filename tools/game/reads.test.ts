import { describe, expect, it, onTestFinished, vi } from "vitest";
import { hasRecordings, recorded } from "../../game/testing/recordings.ts";
import { MAX_REPLY_BYTES } from "./http.ts";
import { createReads } from "./reads.ts";
import { scriptedServer, silent } from "./testing/scripted-server.ts";

const readsOf = (server, readsPerSecond = 1000, timeoutMs = 5000) =>
  createReads(server, { readsPerSecond, timeoutMs: () => timeoutMs, log: silent });
const meal = { id: 1, customerId: 7, request: "Soup", status: "waiting", customer: { name: "Ada" } };

describe.skipIf(!hasRecordings)("on the real server's replies", () => {
  it.each([64, 73, 74, 75, 81])("reads every row of turn %i", async (turn) => {
    const file = (name) => recorded(`turn-${turn}/${name}.json`);
    const { server } = await scriptedServer(({ path }) => file(path.slice(1).split("?")[0]));
    const read = readsOf(server);
    expect(await read.restaurants()).toHaveLength(file("restaurants").length);
    expect(await read.bidHistory(turn)).toHaveLength(file("bid_history").length);
    expect((await read.meals(turn, 5)).map(({ customerId }) => customerId)).toEqual(
      file("meals").map(({ customerId }) => String(customerId)),
    );
  });

  it("reads the recipes, our restaurant, its menu and the market", async () => {
    const us = recorded("turn-74/restaurants.json").find(({ id }) => id === "5");
    const replies = {
      "/recipes": recorded("recipes.json"),
      "/restaurant/5": us,
      "/restaurant/5/menu": us.menu,
      "/market/entries": recorded("market_entries.json"),
    };
    const read = readsOf((await scriptedServer(({ path }) => replies[path])).server);
    expect(await read.recipes()).toHaveLength(287);
    expect(await read.restaurant()).toMatchObject({ id: 5, menu: us.menu.items });
    expect(await read.menu()).toHaveLength(29);
    expect(await read.marketEntries()).toHaveLength(4305);
    expect(await read.marketEntries({ only: (id) => id === "207" })).toMatchObject([
      { id: 207, totalPrice: 10 },
    ]);
  });
});

it("sends the key, ignores unknown fields and skips a row that makes no sense", async () => {
  const { server, requests } = await scriptedServer(() => [{ ...meal, mood: "grim" }, { id: null }]);
  expect(await readsOf(server).meals(3, 5)).toEqual([{ ...meal, id: "1", customerId: "7" }]);
  expect(requests[0]).toMatchObject({
    path: "/meals?turn_id=3&restaurant_id=5",
    headers: { "x-api-key": "the-key" },
  });
});

it("tries again after a 429, a 5xx, silence and a reply that was cut off", async () => {
  const { server } = await scriptedServer((_, response, count) => {
    if (count === 4) response.writeHead(200, { "content-length": 99 }).write("[", () => response.destroy());
    return [429, 503, undefined, undefined, [meal]][Math.min(count, 5) - 1];
  });
  expect(await readsOf(server, 1000, 200).meals(3, 5, { retries: 20 })).toHaveLength(1);
});

it.each([400, 403, 302])("does not ask again after a %i", async (status) => {
  const { server, requests } = await scriptedServer(() => status);
  await expect(readsOf(server).meals(3, 6)).rejects.toMatchObject({ status });
  expect(requests).toHaveLength(1);
});

it("refuses a reply past the limit", async () => {
  const { server } = await scriptedServer(
    (_, response) => void response.end(Buffer.alloc(MAX_REPLY_BYTES + 1)),
  );
  await expect(readsOf(server).recipes()).rejects.toThrow(/over 33554432 bytes/);
});

it("stays under the limit, and lets a waiting customer go first", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const asked = [];
  const fetch = async (url) => {
    asked.push({ url, at: Date.now() });
    return Response.json([]);
  };
  const read = readsOf({ url: "", apiKey: "k", restaurantId: 5, fetch }, 5);
  const reads = Array.from({ length: 11 }, (_, id) => read.meals(1, id, { urgency: "background" }));
  reads.push(read.meals(1, 99, { urgency: "customer" }));
  await vi.advanceTimersByTimeAsync(5000);
  await Promise.all(reads);
  expect(asked[1].url).toContain("restaurant_id=99");
  for (const [index, { at }] of asked.slice(5).entries()) expect(at - asked[index].at).toBeGreaterThan(1000);
});
