import type { Context } from "hono";
import { z } from "zod";
import { type ListedTool, TOOL_NAMES, TOOL_SCHEMAS } from "../../../game/tools.ts";
import type { ToolResult } from "../rules/calls.ts";

// It refuses what `@modelcontextprotocol/sdk` 1.22 refuses, which the real server appears to have used.

const LATEST = "2025-06-18";
const VERSIONS = [LATEST, "2025-03-26", "2024-11-05", "2024-10-07"];

const jsonrpc = z.literal("2.0");
const id = z.union([z.string(), z.int()]);
const fields = z.record(z.string(), z.unknown());
const Asked = z.strictObject({ jsonrpc, id: id.optional(), method: z.string(), params: fields.optional() });
type Asked = z.infer<typeof Asked>;
const Answered = z.union([
  z.strictObject({ jsonrpc, id, result: fields }),
  z.strictObject({ jsonrpc, id, error: fields }),
]);
const Messages = z.array(z.union([Asked, Answered]));

const Greeting = z.object({
  protocolVersion: z.string(),
  capabilities: fields,
  clientInfo: z.object({ name: z.string(), version: z.string() }),
});
const Call = z.object({ name: z.string(), arguments: fields.optional() });

const TOOLS = TOOL_NAMES.map((name) => ({
  name,
  description: name.replaceAll("_", " "),
  inputSchema: z.toJSONSchema(TOOL_SCHEMAS[name], { target: "draft-7" }),
}));

interface Tools {
  list(usual: readonly ListedTool[]): ListedTool[];
  call(name: string, args: unknown): ToolResult;
}

/** Stateless streamable HTTP with JSON replies. The rules check the arguments, so that the audit sees every bad call. */
export async function answerMcp(c: Context, list: Tools["list"], call: Tools["call"]): Promise<Response> {
  const fail = (status: 400 | 406 | 415, code: number, message: string): Response =>
    c.json({ jsonrpc: "2.0", id: null, error: { code, message } }, status);

  const { accept = "", "content-type": type = "", "mcp-protocol-version": version = LATEST } = c.req.header();
  if (!accept.includes("application/json") || !accept.includes("text/event-stream")) {
    return fail(
      406,
      -32000,
      "Not Acceptable: Client must accept both application/json and text/event-stream",
    );
  }
  if (!type.includes("application/json")) {
    return fail(415, -32000, "Unsupported Media Type: Content-Type must be application/json");
  }
  const { data: messages } = Messages.safeParse([await c.req.json().catch(() => undefined)].flat());
  if (!messages) return fail(400, -32700, "Parse error");

  const requests = messages.filter(
    (message): message is Asked => "method" in message && message.id !== undefined,
  );
  const greets = requests.some(
    ({ method, params }) => method === "initialize" && Greeting.safeParse(params).success,
  );
  if (greets && messages.length > 1) {
    return fail(400, -32600, "Invalid Request: Only one initialization request is allowed");
  }
  if (!greets && !VERSIONS.includes(version)) {
    return fail(
      400,
      -32000,
      `Bad Request: Unsupported protocol version (supported versions: ${VERSIONS.join(", ")})`,
    );
  }
  const replies = requests.map((request) => ({
    jsonrpc: "2.0",
    id: request.id,
    ...answer(request, { list, call }),
  }));
  return replies.length === 0 ? c.body(null, 202) : c.json(replies.length === 1 ? replies[0] : replies);
}

function answer({ method, params }: Asked, tools: Tools): { result: object } | { error: object } {
  function given<Params>(
    schema: z.ZodType<Params>,
    respond: (params: Params) => object,
  ): ReturnType<typeof answer> {
    const { data, error } = schema.safeParse(params);
    return error ? { error: { code: -32603, message: error.message } } : { result: respond(data) };
  }
  switch (method) {
    case "initialize":
      return given(Greeting, ({ protocolVersion }) => ({
        protocolVersion: VERSIONS.includes(protocolVersion) ? protocolVersion : LATEST,
        capabilities: { tools: {} },
        serverInfo: { name: "opuscoli-arena", version: "1" },
      }));
    case "ping":
      return { result: {} };
    case "tools/list":
      return { result: { tools: tools.list(TOOLS) } };
    case "tools/call":
      return given(Call, ({ name, arguments: args }) => {
        const { isError, text } = tools.call(name, args);
        return { content: [{ type: "text", text }], isError };
      });
    default:
      return { error: { code: -32601, message: "Method not found" } };
  }
}
