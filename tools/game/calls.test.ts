import { expect, it } from "vitest";
import { connectCalls } from "./calls.ts";
import { scriptedServer } from "./testing/scripted-server.ts";

const prepare = { name: "prepare_dish", args: { dish_name: "Soup" } };
const notFound = { error: { code: -32601, message: "Method not found" } };

async function send(greeting, onCall) {
  const { server } = await scriptedServer(({ body: { id, method } }, response) => {
    const reply = method === "tools/call" ? onCall : greeting;
    if (typeof reply === "string") return void response.end(reply);
    return typeof reply === "number" ? reply : { jsonrpc: "2.0", id, ...reply };
  });
  return (await connectCalls(server, () => 5000)).send(prepare);
}

it.each([
  ["no capabilities", { result: { protocolVersion: "2025-06-18", capabilities: {}, serverInfo: {} } }],
  ["an empty result", { result: {} }],
  ["an unknown method", notFound],
  ["a 400", 400],
  ["no body", 202],
])("plays on a server that answers the handshake with %s", async (_, greeting) => {
  expect(await send(greeting, { result: {} })).toEqual({ status: "done" });
});

it.each([
  [{ result: { isError: false, content: "ok" } }, { status: "done" }],
  [{ id: null, result: { content: [{ text: "error: none" }] } }, { status: "done" }],
  ['event: message\ndata: {"result":{"content":[]}}\n\n', { status: "done" }],
  [{ result: { isError: true } }, { status: "refused" }],
  [{ result: { isError: true, content: [{ text: "No" }] } }, { status: "refused", reason: "No" }],
  [{ error: { code: -32602, message: "Bad price" } }, { status: "refused", reason: "Bad price" }],
  [400, { status: "refused" }],
  [{ error: { code: -32603, message: "Internal error" } }, { status: "unknown" }],
  ["<html>", { status: "unknown" }],
])("takes the reply %j as %j", async (reply, outcome) => {
  expect(await send(notFound, reply)).toMatchObject(outcome);
});
