import { expect, it } from "vitest";
import { connectCalls } from "./calls.ts";
import { scriptedServer } from "./testing/scripted-server.ts";

const prepare = { name: "prepare_dish", args: { dish_name: "Soup" } };
const notFound = { error: { code: -32601, message: "Method not found" } };
const agreeOn = (protocolVersion) => ({
  result: { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "game", version: "1" } },
});

/** `answer` gives a status, a JSON-RPC reply's fields, or `[status, content type, body]`. */
async function connect(answer) {
  const { server, requests } = await scriptedServer((request, response) => {
    const { id } = request.body;
    const reply = id === undefined ? 202 : answer(request.body, request.headers);
    if (!Array.isArray(reply)) return typeof reply === "number" ? reply : { jsonrpc: "2.0", id, ...reply };
    return void response.writeHead(reply[0], { "content-type": reply[1] }).end(reply[2].replace("ID", id));
  });
  return { ...(await connectCalls(server, () => 30_000)), requests };
}

const answering = (reply, greeting = agreeOn("2025-06-18")) =>
  connect(({ method }) => (method === "initialize" ? greeting : reply));

it.each([
  ["an older version", agreeOn("2025-03-26"), "2025-03-26"],
  ["a version that nobody knows", agreeOn("1999-01-01"), undefined],
  ["an empty result", { result: {} }, undefined],
  ["an unknown method", notFound, undefined],
  ["a 400", 400, undefined],
])("plays on a server that answers the handshake with %s", async (_, greeting, version) => {
  const { send, requests } = await answering({ result: {} }, greeting);
  expect(await send(prepare)).toEqual({ status: "done" });
  const { "mcp-protocol-version": sent, "mcp-session-id": session } = requests.at(-1).headers;
  expect([sent, session]).toEqual([version, undefined]);
});

it.each([
  [{ result: { isError: false, content: "ok" } }, "done"],
  [{ result: { isError: null, content: [{ text: "error: none" }] } }, "done"],
  [[200, "text/event-stream", 'event: message\ndata: {"jsonrpc":"2.0","id":ID,"result":{}}\n\n'], "done"],
  [{ result: { content: [{ text: '{"success":true,"error":"none"}' }] } }, "done"],
  [{ result: { isError: false, content: [{ text: '{"error":"Too dear"}' }] } }, "refused", /Too dear/],
  [{ result: { structuredContent: { success: false }, content: [{ text: "No" }] } }, "refused", /No/],
  [{ result: { content: [{ text: "Error: too dear" }] } }, "refused", /too dear/],
  [{ result: { isError: true } }, "refused", /./],
  [{ result: { isError: true, content: [7, { text: "No, the-key" }] } }, "refused", /^No, \[key\]$/],
  [{ error: { code: -32602, message: "Bad price" } }, "refused", /Bad price/],
  [[400, "text/plain", "Bad THE%2DKEY"], "refused", /^POST \/mcp answered 400: Bad \[key\]$/],
  [{ error: { code: -32603, message: "Oops, the-key" } }, "unknown", /POST \/mcp .* -32603: .*Oops, \[key\]/],
  [[200, "text/html", "<html>"], "unknown", /POST \/mcp answered 200, but .*text\/html/],
  [[200, "application/json", "[".repeat(1e6)], "unknown", /nested over 64 levels/],
])("case %#: tells the fate of a call from its reply", async (reply, status, reason = undefined) => {
  const outcome = await (await answering(reply)).send(prepare);
  expect(outcome).toEqual({ status, reason: reason && expect.stringMatching(reason) });
});

it("lists the tools anew, page by page, and calls one that is not among the nine", async () => {
  const tool = (name) => ({ name, inputSchema: { type: "object", required: ["fee"] } });
  let pages = [{ tools: [] }];
  const { listTools, send, requests } = await connect(({ method, params }) =>
    method === "tools/list" ? { result: pages[params.cursor ?? 0] } : { result: {} },
  );
  expect(await listTools()).toEqual([]);
  pages = [{ tools: [tool("pay"), null], nextCursor: "1" }, { tools: [tool("bribe")] }];
  expect(await listTools()).toEqual([tool("pay"), tool("bribe")]);
  expect(await send({ name: "pay", args: { fee: 3 } })).toEqual({ status: "done" });
  expect(requests.at(-1).body.params).toMatchObject({ name: "pay", arguments: { fee: 3 } });
  pages = [{ tools: "none" }];
  await expect(listTools()).rejects.toThrow(/POST \/mcp answered 200, but .*tools/);
});

it("agrees on a version again with a server that has restarted on another", async () => {
  let spoken = "2025-11-25";
  const { send } = await connect(({ method }, headers) => {
    if (method === "initialize") return agreeOn(spoken);
    return headers["mcp-protocol-version"] === spoken
      ? { result: {} }
      : [400, "text/plain", "Unsupported protocol version"];
  });
  spoken = "2025-06-18";
  expect(await send(prepare)).toEqual({ status: "done" });
});
