import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { onTestFinished } from "vitest";

/**
 * The arena on a socket, with `POST /mcp` answered by `@modelcontextprotocol/sdk` 1.22, which the real server
 * appears to have used. `seen` lists each request that reached it.
 */
export async function behindSdk(arena) {
  const direct = getRequestListener(arena.handle, { overrideGlobalObjects: false });
  const seen = [];
  const http = createServer(async (request, response) => {
    const key = request.headers["x-api-key"];
    if (request.url !== "/mcp" || request.method !== "POST" || !arena.seats.some((seat) => seat.key === key))
      return direct(request, response);

    async function askArena({ method, params }) {
      const reply = await arena.fetch("http://arena.invalid/mcp", {
        method: "POST",
        headers: {
          "x-api-key": key,
          accept: "application/json, text/event-stream",
          "content-type": "application/json",
        },
        body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
      });
      return (await reply.json()).result;
    }
    const server = new Server({ name: "game", version: "1" }, { capabilities: { tools: {} } });
    for (const schema of [ListToolsRequestSchema, CallToolRequestSchema])
      server.setRequestHandler(schema, askArena);
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: undefined,
      enableJsonResponse: true,
    });
    response.on("close", () => {
      seen.push({ version: request.headers["mcp-protocol-version"], status: response.statusCode });
      server.close();
    });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    arena.stop();
    http.closeAllConnections();
    http.close();
  });
  return { ...arena, url: `http://127.0.0.1:${http.address().port}`, seen };
}
