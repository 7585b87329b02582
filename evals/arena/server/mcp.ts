import type { Context } from "hono";
import { z } from "zod";
import { type ListedTool, TOOL_NAMES, TOOL_SCHEMAS } from "../../../game/tools.ts";
import type { ToolResult } from "../rules/calls.ts";

const Rpc = z.object({
  jsonrpc: z.literal("2.0"),
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string(),
  params: z.object({ name: z.string().optional(), arguments: z.unknown().optional() }).optional(),
});

const TOOLS = TOOL_NAMES.map((name) => ({
  name,
  description: name.replaceAll("_", " "),
  inputSchema: z.toJSONSchema(TOOL_SCHEMAS[name], { target: "draft-7" }),
}));

const GREETING = {
  protocolVersion: "2025-06-18",
  capabilities: { tools: {} },
  serverInfo: { name: "opuscoli-arena", version: "1" },
};

/** Stateless streamable HTTP with JSON replies. The rules check the arguments, so that the audit sees every bad call. */
export async function answerMcp(
  c: Context,
  list: (usual: readonly ListedTool[]) => ListedTool[],
  call: (name: string, args: unknown) => ToolResult,
): Promise<Response> {
  const fail = (status: 200 | 400 | 406, code: number, message: string, id: unknown = null): Response =>
    c.json({ jsonrpc: "2.0", id, error: { code, message } }, status);

  const accept = c.req.header("accept") ?? "";
  if (!accept.includes("application/json") || !accept.includes("text/event-stream")) {
    return fail(
      406,
      -32000,
      "Not Acceptable: Client must accept both application/json and text/event-stream",
    );
  }
  const { data: request } = Rpc.safeParse(await c.req.json().catch(() => undefined));
  if (!request) return fail(400, -32700, "Parse error: Invalid JSON-RPC message");
  const { id, method, params } = request;
  if (id === undefined) return c.body(null, 202);

  const reply = (result: object): Response => c.json({ jsonrpc: "2.0", id, result });
  switch (method) {
    case "initialize":
      return reply(GREETING);
    case "ping":
      return reply({});
    case "tools/list":
      return reply({ tools: list(TOOLS) });
    case "tools/call": {
      const { isError, text } = call(params?.name ?? "", params?.arguments);
      return reply({ content: [{ type: "text", text }], isError });
    }
    default:
      return fail(200, -32601, "Method not found", id);
  }
}
