import {
  type CallToolRequest,
  type CallToolResult,
  Client,
  type FetchLike,
  type ListToolsResult,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { z } from "zod";
import { ListedTool, TOOL_NAMES } from "../../game/tools.ts";
import { jsonIn, rowsOf } from "../../game/wire.ts";
import { VERSION } from "../version.ts";
import { type GameServer, request } from "./http.ts";
import { RequestError } from "./request-error.ts";

/** How a server may say that it does without the handshake. */
const UNSUPPORTED = [400, 405, 501];
/** Each request has a timeout of its own. The SDK's only ends the wait after a reply that held no answer. */
const UNANSWERED_MS = 5000;
const MAX_PAGES = 20;

const ToolsPage = z.object({ tools: rowsOf(ListedTool), nextCursor: z.string().nullish() });
const ToolResult = z.object({
  isError: z.coerce.boolean().default(false),
  content: rowsOf(z.object({ text: z.string() })).catch([]),
  structuredContent: z.unknown().optional(),
});
/** A server that forgets `isError` may still say no in a field, or begin its text as an error does. */
const AN_ERROR = /^(?:Error:|MCP error -\d)/;
const Refusal = z.union([
  z.object({ success: z.literal(false) }),
  z.object({ ok: z.literal(false) }),
  z.object({ error: z.string().min(1), success: z.undefined().optional(), ok: z.undefined().optional() }),
]);

/** The SDK's client, asking no more of a reply than the game needs. */
export class GameMcpClient extends Client {
  /** The tools that the LangChain adapter is to wrap. */
  readonly toolNames = new Set<string>(TOOL_NAMES);
  readonly #timeoutMs: () => number;

  constructor(timeoutMs: () => number) {
    super({ name: "opuscoli", version: VERSION });
    this.#timeoutMs = timeoutMs;
  }

  get limit(): { timeout: number } {
    return { timeout: this.#timeoutMs() + UNANSWERED_MS };
  }

  /** The server's own list, less any entry that is no tool. */
  async fetchTools(): Promise<ListedTool[]> {
    const tools: ListedTool[] = [];
    let cursor: string | null | undefined;
    for (let pages = 0; pages === 0 || (cursor && pages < MAX_PAGES); pages++) {
      const params = cursor ? { cursor } : {};
      const page = await this.request({ method: "tools/list", params }, ToolsPage, this.limit);
      tools.push(...page.tools);
      cursor = page.nextCursor;
    }
    return tools;
  }

  /** The adapter would hold each call to a listing that may be short or stale. Only the server can judge a call. */
  override async listTools(): Promise<ListToolsResult> {
    return { tools: [...this.toolNames].map((name) => ({ name, inputSchema: { type: "object" } })) };
  }

  /** A call's fate is read however odd the content beside it. */
  override async callTool(params: CallToolRequest["params"]): Promise<CallToolResult> {
    const result = await this.request({ method: "tools/call", params }, ToolResult, this.limit);
    const text = result.content.map((part) => part.text).join("\n");
    const isError =
      result.isError ||
      AN_ERROR.test(text) ||
      Refusal.safeParse(result.structuredContent ?? jsonIn(text)).success;
    return { isError, content: [{ type: "text", text }] };
  }
}

/** The SDK agrees a protocol version with the server. The game's handshake is optional, so a refused one is skipped. */
export async function connectMcp(server: GameServer, timeoutMs: () => number): Promise<GameMcpClient> {
  async function connect(options: { sessionId?: string }): Promise<GameMcpClient> {
    const client = new GameMcpClient(timeoutMs);
    const url = new URL(`${server.url}/mcp`);
    const transport = new StreamableHTTPClientTransport(url, {
      ...options,
      fetch: postTo(server, timeoutMs),
    });
    await client.connect(transport, client.limit);
    return client;
  }
  return connect({}).catch((error) => {
    if (error instanceof RequestError && !UNSUPPORTED.includes(error.status ?? 0)) throw error;
    // Given a session, the SDK sends no `initialize`, and it sends no header for an empty one.
    return connect({ sessionId: "" });
  });
}

/** The SDK's own `fetch` would lose `Retry-After`, follow redirects and take a reply of any size. */
function postTo(server: GameServer, timeoutMs: () => number): FetchLike {
  return async (_url, init) => {
    if (init?.method !== "POST") throw new Error("the game's events do not come over MCP");
    const { status, headers, body } = await request(server, "/mcp", timeoutMs(), {
      method: "POST",
      headers: Object.fromEntries(new Headers(init.headers)),
      body: String(init.body),
    });
    const pass = (name: string): [string, string] => [name, headers.get(name) ?? ""];
    return new Response(body || null, { status, headers: [pass("content-type"), pass("mcp-session-id")] });
  };
}
