import { expect, test } from "vitest";
import { connectCalls } from "../../../tools/game/calls.ts";
import { overSocket } from "../../../tools/game/socket.ts";
import { recipes } from "../testing/play.ts";
import { behindSdk } from "../testing/sdk-front.ts";
import { createArena } from "./arena.ts";

const rpc = (method, params, id = 1) => ({ jsonrpc: "2.0", id, method, params });
const greet = (protocolVersion) =>
  rpc("initialize", { protocolVersion, capabilities: {}, clientInfo: { name: "bot", version: "1" } });
const open = { name: "update_restaurant_is_open", arguments: { is_open: true } };
const notice = { jsonrpc: "2.0", method: "notifications/initialized" };

const BODIES = [
  ...["2025-11-25", "2025-06-18", "2024-11-05", "soon"].map(greet),
  rpc("initialize", {}),
  rpc("ping"),
  rpc("tools/list"),
  rpc("server/discover"),
  rpc("tools/call", open),
  rpc("tools/call", { name: "fly", arguments: {} }),
  rpc("tools/call", { name: open.name }),
  rpc("tools/call", { ...open, arguments: [true] }),
  rpc("tools/call", {}),
  rpc("tools/call"),
  rpc("ping", []),
  ...["one", 1.5, null].map((id) => rpc("ping", {}, id)),
  { ...rpc("ping"), jsonrpc: "1.0" },
  { ...rpc("ping"), extra: 1 },
  { id: 1, method: "ping" },
  { jsonrpc: "2.0", id: 1, result: {} },
  notice,
  [rpc("ping"), rpc("ping", {}, 2), notice],
  [greet("2025-06-18"), rpc("ping", {}, 2)],
  [],
  null,
].map((body) => JSON.stringify(body));

const HEADERS = [
  {},
  { "mcp-protocol-version": "2025-03-26" },
  { "mcp-protocol-version": "2025-11-25" },
  { "content-type": "text/plain" },
  { accept: "application/json" },
  { accept: "*/*" },
];

const inFront = () => behindSdk(createArena({ recipes, rivals: 0, start: "now" }));

test("the arena takes and refuses the same requests as the SDK that the real server used", async () => {
  const arena = await inFront();
  const usual = {
    "x-api-key": arena.seats[0].key,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  };
  async function verdict(send, headers, body) {
    const reply = await send(`${arena.url}/mcp`, { method: "POST", headers: { ...usual, ...headers }, body });
    const answers = [JSON.parse((await reply.text()) || "[]")].flat().map(({ id, result, error }) => ({
      id,
      version: result?.protocolVersion,
      isError: result?.isError,
      error: error && (reply.ok ? error.code : error.code + error.message),
    }));
    return { headers, body, status: reply.status, answers };
  }
  for (const [index, headers] of HEADERS.entries()) {
    for (const body of index < 3 ? [...BODIES, "{", ""] : BODIES.slice(0, 1)) {
      expect(await verdict(arena.fetch, headers, body)).toEqual(await verdict(fetch, headers, body));
    }
  }
});

test("our client speaks the version that this SDK answers with", async () => {
  const { url, seats, seen } = await inFront();
  const calls = await connectCalls(
    { url, apiKey: seats[0].key, restaurantId: 1, fetch: overSocket },
    () => 30_000,
  );
  expect(await calls.send({ name: open.name, args: open.arguments })).toEqual({ status: "done" });
  expect(await calls.listTools()).toHaveLength(9);
  expect(seen.slice(0, 3)).toEqual([
    { version: undefined, status: 200 },
    { version: "2025-06-18", status: 202 },
    { version: "2025-06-18", status: 200 },
  ]);
});
