import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { hasRecordings, RECORDINGS, recorded } from "../../game/testing/recordings.ts";
import { MAX_REPLY_BYTES } from "./intake.ts";
import { createReads } from "./reads.ts";
import { scriptedServer } from "./testing/scripted-server.ts";

function readsOf(server, readsPerSecond = 1000, timeoutMs = 30_000, expected = undefined) {
  const notices = [];
  const notify = ({ text }) => notices.push(text);
  return {
    ...createReads(server, { readsPerSecond, timeoutMs: () => timeoutMs, notify, expected }),
    notices,
  };
}
const us = {
  id: 5,
  name: "Us",
  balance: 9,
  reputation: 90,
  isOpen: true,
  inventory: {},
  kitchen: [],
  menu: { items: [] },
};
const meal = { id: 1, customerId: 7, request: "Soup", status: "waiting", customer: { name: "Ada" } };

describe.skipIf(!hasRecordings)("on the real server's replies", () => {
  it("reads every row of every saved reply as it is", async () => {
    const saved = readdirSync(RECORDINGS, { recursive: true });
    const read = readsOf((await scriptedServer(() => rows)).server);
    const readers = {
      restaurants: read.restaurants,
      recipes: read.recipes,
      bid_history: read.bidHistory,
      meals: read.meals,
    };
    const statuses = new Set();
    let rows;
    for (const [name, readAll] of Object.entries(readers)) {
      for (const file of saved.filter((path) => basename(path).startsWith(name))) {
        rows = recorded(file);
        const parsed = await readAll();
        expect(parsed).toHaveLength(rows.length);
        for (const { status } of parsed.flatMap((row) => row.kitchen ?? row))
          if (status) statuses.add(status);
      }
    }
    expect(read.notices).toEqual([]);
    expect([...statuses].sort().join(" ")).toBe(
      "CANCELLED COMPLETED INCOMPLETE cancelled cooking ready served",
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

it("tries again after a 429, a 401, silence and a reply that was cut off", async () => {
  const { server } = await scriptedServer((_, response, count) => {
    if (count === 4) response.writeHead(200, { "content-length": 99 }).write("[", () => response.destroy());
    return [429, 401, undefined, undefined, [meal]][Math.min(count, 5) - 1];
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
  await expect(readsOf(server).recipes({ retries: 0 })).rejects.toThrow(/over 33554432 bytes/);
});

it.each([
  [
    JSON.stringify({ ...us, balance: null }),
    "shape",
    "GET /restaurant/5 answered 200, but `balance` is odd (expected number, received null)",
  ],
  ["<html>the-key", "shape", "GET /restaurant/5 answered 200, but not with JSON: <html>[key]"],
  ["[".repeat(1e6), "size", "GET /restaurant/5 answered 200, nested over 64 levels deep"],
])("case %#: names the endpoint, the status and what is wrong", async (body, fault, message) => {
  const { server } = await scriptedServer((_, response) => void response.end(body));
  const read = readsOf(server);
  await expect(read.restaurant({ retries: 0 })).rejects.toMatchObject({
    name: "RequestError",
    fault,
    message,
  });
  expect(read.notices.at(-1)).toContain(message);
});

it("rejects with the same error class when it is cancelled or cannot connect", async () => {
  const read = readsOf({
    url: "",
    apiKey: "k",
    restaurantId: 5,
    fetch: () => Promise.reject(new TypeError("down")),
  });
  for (const options of [{ signal: AbortSignal.abort() }, { retries: 0 }])
    await expect(read.recipes(options)).rejects.toMatchObject({ name: "RequestError", fault: "network" });
});

it.each([
  ["restaurants", { "/restaurants": [], "/restaurant/5": us }, [5]],
  ["restaurants", { "/restaurants": 404, "/restaurant/5": us }, [5]],
  [
    "restaurants",
    {
      "/restaurants": [
        { ...us, id: 6 },
        { ...us, balance: null },
      ],
      "/restaurant/5": us,
    },
    [6, 5],
  ],
  ["restaurants", { "/restaurants": 500, "/restaurant/5": us }, [5]],
  ["restaurant", { "/restaurants": [us], "/restaurant/5": 500 }, [5]],
  ["restaurant", { "/restaurants": { data: [us] }, "/restaurant/5": {} }, [5]],
])("case %#: %s finds our restaurant wherever it can be read", async (name, replies, ids) => {
  const read = readsOf((await scriptedServer(({ path }) => replies[path])).server);
  expect([await read[name]()].flat().map(({ id }) => id)).toEqual(ids);
});

describe("before it believes a loss", () => {
  const expected = { balance: 9, inventory: { Salt: 4 }, menu: [], kitchen: [] };
  const stocked = (Salt) => ({ ...us, inventory: { Salt } });

  function answering(...replies) {
    const fetch = vi.fn(async () => Response.json(replies.length > 1 ? replies.shift() : replies[0]));
    return { fetch, ...readsOf({ url: "", apiKey: "k", restaurantId: 5, fetch }, 1000, 60, () => expected) };
  }

  it.each([
    ["nothing is lost", [stocked(4)], 4, 1],
    ["three reads show no stock", [us, us, us, stocked(4)], 4, 4],
    ["one read shows less stock", [stocked(1), stocked(4)], 4, 2],
    ["one read shows no money", [{ ...stocked(3), balance: 0 }, stocked(4)], 4, 2],
    ["some stock is really gone", [stocked(1)], 1, 2],
    ["all stock is really gone", [stocked(0)], 0, 4],
  ])("it looks again, and only once, when %s", async (_, replies, units, requests) => {
    const { restaurant, fetch } = answering(...replies);
    expect((await restaurant()).inventory.Salt).toBe(units);
    await restaurant();
    expect(fetch).toHaveBeenCalledTimes(requests + 1);
  });

  it("it reads a list again that has shrunk", async () => {
    const { meals } = answering([meal], [], [meal], []);
    expect([await meals(1, 5), await meals(1, 5), await meals(1, 5)].map(({ length }) => length)).toEqual([
      1, 1, 0,
    ]);
  });
});

it("goes on reading when the clock is set back", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const read = readsOf({ url: "", apiKey: "k", restaurantId: 5, fetch: async () => Response.json([]) }, 5);
  const done = vi.fn();
  for (let count = 0; count < 12; count++) {
    read.marketEntries().then(done);
    vi.setSystemTime(Date.now() - 60_000);
    await vi.advanceTimersByTimeAsync(250);
  }
  expect(done).toHaveBeenCalledTimes(12);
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
