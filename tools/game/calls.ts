import { loadMcpTools } from "@langchain/mcp-adapters";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { messageOf } from "../../game/errors.ts";
import type { ToolCall } from "../../game/tools.ts";
import { VERSION } from "../version.ts";
import { type GameServer, HttpError, request } from "./http.ts";

const REPLY_HEADERS = ["content-type", "mcp-session-id"];

export type Outcome =
  | { readonly status: "done" }
  /** It had no effect, and would be refused again. */
  | { readonly status: "refused"; readonly reason: string }
  /** It had no effect, and may be sent again. */
  | { readonly status: "throttled"; readonly retryAfterMs: number }
  /** The reply was lost: it may or may not have taken effect. */
  | { readonly status: "unknown"; readonly reason: string };

export interface Calls {
  /** Each tool that the server lists, with its input schema. */
  readonly schemas: ReadonlyMap<string, unknown>;
  send(call: ToolCall): Promise<Outcome>;
}

/** Connects to the server's MCP endpoint through our own `fetch`, which keeps each failure's status. */
export async function connectCalls(server: GameServer, timeoutMs: () => number): Promise<Calls> {
  const transport = new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`), {
    fetch: async (_url, init) => {
      // The endpoint is stateless, so it has no stream of its own to offer.
      if (init?.method !== "POST") return new Response(null, { status: 405 });
      const { response, body } = await request(server, "/mcp", timeoutMs(), {
        method: "POST",
        headers: Object.fromEntries(new Headers(init.headers)),
        body: String(init.body),
      });
      const headers = REPLY_HEADERS.map((name) => [name, response.headers.get(name) ?? ""]);
      return new Response(body || null, { status: response.status, headers });
    },
  });
  const client = new Client({ name: "opuscoli", version: VERSION });
  await client.connect(transport);
  const tools = new Map((await loadMcpTools("game", client)).map((tool) => [tool.name, tool]));

  return {
    schemas: new Map([...tools].map(([name, tool]) => [name, tool.schema])),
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

function outcomeOf(error: unknown): Outcome {
  const cause = error instanceof Error ? error.cause : undefined;
  if (cause instanceof HttpError && cause.status === 429) {
    return { status: "throttled", retryAfterMs: cause.retryAfterMs };
  }
  // A 5xx may come from a proxy after the game took the call.
  return { status: "unknown", reason: messageOf(cause ?? error) };
}
