import { pino } from "pino";
import { expect, it } from "vitest";
import { systemClock } from "../memory/clock.ts";
import { takeBugs } from "../nodes/testing/fail-on-bugs.ts";
import { feed } from "./player.ts";

it("sends the orders again when their run fails, as it does while a LangGraph server is down", async () => {
  const orders = { limits: { maxPrice: 300 } };
  const headers = { "content-type": "text/event-stream" };
  const fetch = async () => new Response(new ReadableStream(), { headers });
  const end = new AbortController();
  const sent = [];
  async function run(_, [{ type, data }]) {
    if (type !== "standing_orders") return [];
    if (sent.push(data.orders) === 1) throw new Error("the server is down");
    end.abort();
    return [];
  }
  const server = { url: "http://arena.invalid", apiKey: "key", restaurantId: 1, fetch };
  const log = pino({ level: "silent" });
  await feed({ server, run, clock: systemClock(), log, readOrders: () => orders }, end.signal);
  expect(sent).toEqual([orders, orders]);
  expect(takeBugs()).toHaveLength(1);
});
