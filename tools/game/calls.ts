import type { DynamicStructuredTool } from "@langchain/core/tools";
import { loadMcpTools } from "@langchain/mcp-adapters";
import { ProtocolError } from "@modelcontextprotocol/client";
import { ZodError } from "zod";
import { messageOf } from "../../game/errors.ts";
import type { AnyToolCall, ListedTool } from "../../game/tools.ts";
import type { GameServer } from "./http.ts";
import { excerpt } from "./intake.ts";
import { connectMcp, type GameMcpClient } from "./mcp-client.ts";
import { oddField, RequestError } from "./request-error.ts";

/** The JSON-RPC errors and the statuses for a call that was turned down unread. Any other may follow its effect. */
const REJECTIONS = { codes: [-32600, -32601, -32602], statuses: [400, 413, 422] };
/** A menu or a basket replaces the last, so any no from the game itself can safely count as a refusal, and be searched. */
const REPLACEABLE = { tools: ["save_menu", "closed_bid"], statuses: [402, 403, 409, 412] };
/** What a server says when it has restarted, and no longer knows what we agreed. */
const FORGOTTEN = /session|protocol version/i;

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

/** Connects to the server's MCP endpoint. Rejects only with a `RequestError`. */
export async function connectCalls(server: GameServer, timeoutMs: () => number): Promise<Calls> {
  let client = await connectMcp(server, timeoutMs);
  let tools = await toolsOf(client);

  async function withHandshake<Result>(ask: () => Promise<Result>): Promise<Result> {
    const askedOn = client;
    try {
      return await ask();
    } catch (error) {
      if (!isForgotten(error)) throw error;
      if (client === askedOn) {
        const renewed = await connectMcp(server, timeoutMs);
        [client, tools] = [renewed, await toolsOf(renewed)];
      }
      return ask();
    }
  }

  async function invoke({ name, args }: AnyToolCall): Promise<Outcome> {
    if (!tools.has(name)) {
      client.toolNames.add(name);
      tools = await toolsOf(client);
    }
    // As a tool call, a refusal comes back as a message with a status, apart from a failure.
    // It gets a signal of its own, since it may outlive the run whose signal it would inherit.
    const reply = await tools
      .get(name)
      ?.invoke({ type: "tool_call", id: name, name, args }, { signal: new AbortController().signal })
      .catch((error) => Promise.reject(error.cause ?? error));
    return reply?.status === "success"
      ? { status: "done" }
      : { status: "refused", reason: reply?.text ?? "" };
  }

  return {
    listTools: () =>
      withHandshake(() => client.fetchTools()).catch((error) => Promise.reject(asRequestError(error))),
    send: (call) => withHandshake(() => invoke(call)).catch((error) => outcomeOf(error, call)),
  };
}

async function toolsOf(client: GameMcpClient): Promise<Map<string, DynamicStructuredTool>> {
  return new Map((await loadMcpTools("game", client)).map((tool) => [tool.name, tool]));
}

function isForgotten(error: unknown): boolean {
  return (
    error instanceof RequestError && [400, 404].includes(error.status ?? 0) && FORGOTTEN.test(error.message)
  );
}

function outcomeOf(error: unknown, { name }: AnyToolCall): Outcome {
  const isReplaceable = REPLACEABLE.tools.includes(name);
  if (error instanceof ProtocolError && (isReplaceable || REJECTIONS.codes.includes(error.code))) {
    return { status: "refused", reason: error.message };
  }
  const { status = 0, message: reason, retryAfterMs } = asRequestError(error);
  if (status === 429) return { status: "throttled", retryAfterMs };
  if (isReplaceable && REPLACEABLE.statuses.includes(status)) return { status: "refused", reason };
  // A 5xx may come from a proxy after the game took the call.
  return { status: REJECTIONS.statuses.includes(status) ? "refused" : "unknown", reason };
}

/** Any error that is not our `fetch`'s is the SDK's complaint about a reply that did come. */
function asRequestError(error: unknown): RequestError {
  if (error instanceof RequestError) return error;
  const complaint = error instanceof ZodError ? `it is not JSON-RPC: ${oddField(error)}` : messageOf(error);
  const how = error instanceof ProtocolError ? ` with error ${error.code}:` : ", but";
  return new RequestError(`POST /mcp answered 200${how} ${excerpt(complaint)}`, {
    status: 200,
    fault: "shape",
  });
}
