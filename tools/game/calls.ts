import { loadMcpTools } from "@langchain/mcp-adapters";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { noop } from "es-toolkit";
import { messageOf } from "../../game/errors.ts";
import type { AnyToolCall, ListedTool } from "../../game/tools.ts";
import { VERSION } from "../version.ts";
import { type GameServer, request } from "./http.ts";
import { listedTools, normalizeReply, RpcRequest } from "./normalize-reply.ts";
import { RequestError } from "./request-error.ts";

/** How a server may say that it does without a step of the handshake. */
const UNSUPPORTED = [400, 405, 501];

export type Outcome =
  | { readonly status: "done" }
  /** It had no effect, and would be refused again. */
  | { readonly status: "refused"; readonly reason: string }
  /** It had no effect, and may be sent again. */
  | { readonly status: "throttled"; readonly retryAfterMs: number }
  /** The reply was lost: it may or may not have taken effect. */
  | { readonly status: "unknown"; readonly reason: string };

export interface Calls {
  /** Asks the server anew. Rejects only with a `RequestError`. */
  listTools(): Promise<ListedTool[]>;
  send(call: AnyToolCall): Promise<Outcome>;
}

/** Connects to the server's MCP endpoint through our own `fetch`, which keeps each failure's status. */
export async function connectCalls(server: GameServer, timeoutMs: () => number): Promise<Calls> {
  let listed: ListedTool[] = [];
  const transport = new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`), {
    fetch: async (_url, init) => {
      // The endpoint is stateless, so it has no stream of its own to offer.
      if (init?.method !== "POST") return new Response(null, { status: 405 });
      const sent = String(init.body);
      const asked = RpcRequest.parse(JSON.parse(sent));
      const exchange = request(server, "/mcp", timeoutMs(), {
        method: "POST",
        headers: Object.fromEntries(new Headers(init.headers)),
        body: sent,
      });
      if (asked.id === undefined) {
        // A notification needs no reply, so its failure need not hold us up.
        await exchange.catch(noop);
        return new Response(null, { status: 202 });
      }
      const { response, body = "" } =
        (await (asked.method === "tools/call" ? exchange : exchange.catch(unlessUnsupported))) ?? {};
      if (asked.method === "tools/list") listed = listedTools(body);
      const session = response?.headers.get("mcp-session-id") ?? "";
      const headers = { "content-type": "application/json", "mcp-session-id": session };
      return new Response(normalizeReply(asked, body), { headers });
    },
  });
  const client = new Client({ name: "opuscoli", version: VERSION });
  await client.connect(transport);
  const load = async () => new Map((await loadMcpTools("game", client)).map((tool) => [tool.name, tool]));
  let tools = await load();

  return {
    async listTools() {
      tools = await load().catch((error) => {
        throw error instanceof RequestError ? error : new RequestError(messageOf(error));
      });
      return listed;
    },
    async send({ name, args }) {
      const tool = tools.get(name);
      if (!tool) return { status: "refused", reason: `the server has no tool ${name}` };
      try {
        // As a tool call, a refusal comes back as a message with a status, apart from a failure.
        // It gets a signal of its own, since it may outlive the run whose signal it would inherit.
        const reply = await tool.invoke(
          { type: "tool_call", id: name, name, args },
          { signal: new AbortController().signal },
        );
        return reply.status === "error" ? { status: "refused", reason: reply.text } : { status: "done" };
      } catch (error) {
        return outcomeOf(error);
      }
    },
  };
}

function unlessUnsupported(error: unknown): undefined {
  if (error instanceof RequestError && UNSUPPORTED.includes(error.status ?? 0)) return undefined;
  throw error;
}

function outcomeOf(error: unknown): Outcome {
  const cause = error instanceof Error ? error.cause : undefined;
  if (cause instanceof RequestError && cause.status === 429) {
    return { status: "throttled", retryAfterMs: cause.retryAfterMs };
  }
  if (cause instanceof RequestError && cause.status === 400)
    return { status: "refused", reason: cause.message };
  // A 5xx may come from a proxy after the game took the call.
  return { status: "unknown", reason: messageOf(cause ?? error) };
}
