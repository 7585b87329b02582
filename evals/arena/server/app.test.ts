import { expect, test, vi } from "vitest";
import { openArena } from "../testing/play.ts";

const post = (accept, body = "{}") => ({
  method: "POST",
  headers: { accept, "content-type": "application/json" },
  body,
});
const BOTH = "application/json, text/event-stream";

test.each([
  [401, "/recipes", { seat: 0 }],
  [401, "/events/1", { seat: 0 }],
  [401, "/mcp", { ...post(BOTH), seat: 0 }],
  [403, "/events/2"],
  [403, "/restaurant/2"],
  [404, "/events/99"],
  [404, "/events/abc"],
  [404, "/restaurant/99/menu"],
  [400, "/meals?restaurant_id=1"],
  [400, "/meals?turn_id=10"],
  [400, "/meals?turn_id=11&restaurant_id=1"],
  [400, "/meals?turn_id=7&restaurant_id=1"],
  [200, "/meals?turn_id=8&restaurant_id=1"],
  [400, "/bid_history?turn_id=7"],
  [200, "/bid_history?turn_id=10"],
  [200, "/restaurant/1"],
  [200, "/restaurant/2/menu"],
  [406, "/mcp", post("application/json")],
  [406, "/mcp", post("text/event-stream")],
  [400, "/mcp", post(BOTH, "{")],
  [413, "/mcp", post(BOTH, " ".repeat(2 ** 20 + 1))],
  [405, "/mcp"],
])("case %#: %i for %s, in turn 10", async (status, path, init = undefined) => {
  const { request } = openArena({ firstTurn: 10 });
  expect((await request(path, init)).status).toBe(status);
});

test("a refusal is HTTP 200 with isError", async () => {
  const reply = await openArena().callTool("execute_transaction", { market_entry_id: 1 });
  expect([reply.status, (await reply.json()).result]).toEqual([
    200,
    { isError: true, content: [{ type: "text", text: "Entry not found" }] },
  ]);
});

test("a seat's sixth read in a second gets 429, which spares its calls and other seats", async () => {
  const { request, callTool } = openArena();
  const read = async (seat) => (await request("/market/entries", { seat })).status;
  expect(await Promise.all([1, 1, 1, 1, 1, 1, 2].map(read))).toEqual([200, 200, 200, 200, 200, 429, 200]);
  expect((await callTool("update_restaurant_is_open", { is_open: true })).status).toBe(200);
  await vi.advanceTimersByTimeAsync(1000);
  expect(await read(1)).toBe(200);
});

test("several seats start together, and each hears only its own mail", async () => {
  const { arena, listen, callTool } = openArena({ start: "connected" });
  const first = await listen(1);
  await vi.advanceTimersByTimeAsync(1000);
  expect(arena.game.state.turn).toBe(0);
  const second = await listen(2);
  await callTool("send_message", { recipient_id: 1, text: "Ciao" }, { seat: 2 });
  await vi.advanceTimersByTimeAsync(15_000);
  expect([first, second].map(({ lines }) => lines.slice(1).map((line) => JSON.parse(line).type))).toEqual([
    ["game_started", "new_message", "heartbeat"],
    ["game_started", "heartbeat"],
  ]);
});
