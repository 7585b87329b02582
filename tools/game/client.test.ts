import { expect, it } from "vitest";
import { z } from "zod";
import { hasRecordings, recorded } from "../../game/testing/recordings.ts";
import { TOOL_NAMES, TOOL_SCHEMAS } from "../../game/tools.ts";
import { connectCalls } from "./calls.ts";
import { createGameClient } from "./client.ts";
import { scriptedServer, silent } from "./testing/scripted-server.ts";

const ownTools = TOOL_NAMES.map((name) => ({ name, inputSchema: z.toJSONSchema(TOOL_SCHEMAS[name]) }));
const ok = { content: [{ type: "text", text: "anything" }] };

async function clientOf(phase, onCall = () => ok, tools = ownTools) {
  const calls = [];
  const { server, requests } = await scriptedServer(({ body: { id, method, params } }, response) => {
    if (method === "initialize") {
      const serverInfo = { name: "game", version: "1" };
      return {
        jsonrpc: "2.0",
        id,
        result: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo },
      };
    }
    if (method === "tools/list") return { jsonrpc: "2.0", id, result: { tools } };
    if (method !== "tools/call") return 202;
    calls.push(params);
    const result = onCall(calls.length, response);
    return typeof result === "object" ? { jsonrpc: "2.0", id, result } : result;
  });
  const connected = await connectCalls(server, () => 60_000);
  const client = createGameClient({ restaurantId: 5, calls: connected, phase: () => phase.now, log: silent });
  return { client, calls, requests };
}

const EVERY_CALL = [
  ["closed_bid", "closed_bid", { bids: [{ ingredient: "Salt", bid: 1, quantity: 2 }] }],
  ["waiting", "save_menu", { items: [{ name: "Soup", price: 1000 }] }],
  ["speaking", "create_market_entry", { side: "SELL", ingredient_name: "Salt", quantity: 1, price: 0 }],
  ["serving", "execute_transaction", { market_entry_id: 4 }],
  ["serving", "delete_market_entry", { market_entry_id: 4 }],
  ["serving", "prepare_dish", { dish_name: "Soup" }],
  ["serving", "serve_dish", { dish_name: "Soup", client_id: "12" }],
  ["serving", "update_restaurant_is_open", { is_open: false }],
  ["waiting", "send_message", { recipient_id: 2, text: "Ciao" }],
];
const prepare = { name: "prepare_dish", args: { dish_name: "Soup" } };

it.skipIf(!hasRecordings)("makes all nine calls against the real server's schemas", async () => {
  const phase = {};
  const listed = recorded("mcp_tools.json");
  const { client, calls, requests } = await clientOf(phase, () => ok, listed.tools ?? listed);
  for (const [now, name, args] of EVERY_CALL) {
    phase.now = now;
    expect(await client.call({ name, args })).toEqual({ status: "done" });
  }
  expect(calls).toMatchObject(EVERY_CALL.map(([, name, args]) => ({ name, arguments: args })));
  expect(requests.at(-1).headers).toMatchObject({
    "x-api-key": "the-key",
    accept: expect.stringContaining("event-stream"),
  });
});

it.each([
  ...EVERY_CALL.map(([, name, args]) => ["stopped", name, args]),
  [null, "prepare_dish", prepare.args],
  ["waiting", "closed_bid", EVERY_CALL[0][2]],
  ["serving", "save_menu", EVERY_CALL[1][2]],
  ["serving", "update_restaurant_is_open", { is_open: true }],
  ["waiting", "save_menu", { items: [] }],
  ["waiting", "save_menu", { items: [{ name: "Soup", price: 1001 }] }],
  ["closed_bid", "closed_bid", { bids: [{ ingredient: "Salt", bid: 1.5, quantity: 2 }] }],
  ["waiting", "send_message", { recipient_id: 2, text: "x".repeat(1001) }],
])("in %s, does not send %s with %j", async (now, name, args) => {
  const { client, calls } = await clientOf({ now });
  expect(await client.call({ name, args })).toMatchObject({
    status: "refused",
    reason: expect.stringMatching(/not sent/),
  });
  expect(calls).toEqual([]);
});

it.each([
  [
    () => ({ isError: true, content: [{ type: "text", text: "Missing ingredients: A" }] }),
    { status: "refused", reason: "Missing ingredients: A" },
  ],
  [
    (_, response) => void response.writeHead(429, { "retry-after": "2" }).end(),
    { status: "throttled", retryAfterMs: 2000 },
  ],
  [() => 502, { status: "unknown" }],
  [(_, response) => void response.destroy(), { status: "unknown" }],
])(
  "tells a refusal from a throttle and a lost reply, and does not retry by itself (%#)",
  async (onCall, outcome) => {
    const { client, calls } = await clientOf({ now: "serving" }, onCall);
    expect(await client.call(prepare)).toMatchObject(outcome);
    expect(calls).toHaveLength(1);
  },
);

it("insists until the server answers, or the phase ends", async () => {
  const open = { name: "update_restaurant_is_open", args: { is_open: true } };
  const phaseEnd = new AbortController();
  const { client } = await clientOf({ now: "waiting" }, (count) => {
    if (count === 5) phaseEnd.abort();
    return count === 3 ? ok : 500;
  });
  expect(await client.callWithRetry(open, phaseEnd.signal)).toEqual({ status: "done" });
  expect(await client.callWithRetry(open, phaseEnd.signal)).toMatchObject({ status: "unknown" });
});
