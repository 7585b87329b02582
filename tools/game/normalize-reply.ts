import { z } from "zod";
import { ListedTool, TOOL_NAMES } from "../../game/tools.ts";

// The MCP client rejects a reply that strays from the protocol. The game needs far less of one: `initialize`
// is optional, the tools are known, and a call says only `isError`. So each reply is put in standard form.

export const RpcRequest = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string().optional(),
  params: z.object({ protocolVersion: z.string().optional() }).optional(),
});
export type RpcRequest = z.infer<typeof RpcRequest>;

const RpcReply = z.union([
  z.object({ result: z.looseObject({}) }),
  z.object({ error: z.object({ code: z.number().optional(), message: z.string().default("") }) }),
]);
type RpcReply = z.infer<typeof RpcReply>;

const Listing = z.object({ result: z.object({ tools: z.array(z.unknown()) }) });
const Content = z.array(z.object({ text: z.string().default("") })).catch([]);
/** The JSON-RPC errors for a request that was turned down unread. Any other may have come after its effect. */
const REJECTIONS = [-32600, -32601, -32602];

/** The reply that the MCP client expects, given what the server said. Throws if a call's fate is unclear. */
export function normalizeReply({ id, method, params }: RpcRequest, body: string): string {
  const reply = decode(body);
  const answer = (result: object): string => JSON.stringify({ jsonrpc: "2.0", id, result });
  if (method === "initialize") {
    const serverInfo = { name: "game", version: "unknown" };
    return answer({ protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo });
  }
  if (method === "tools/list") return answer({ tools: ourTools(listedTools(body)) });
  if (!reply) throw new Error("the reply is not JSON-RPC");
  if ("result" in reply) {
    const texts = Content.parse(reply.result.content).map(({ text }) => text);
    return answer(toolResult(Boolean(reply.result.isError), texts.join("\n")));
  }
  if (!REJECTIONS.includes(reply.error.code ?? 0)) throw new Error(reply.error.message);
  return answer(toolResult(true, reply.error.message));
}

/** The tools in the server's own answer to `tools/list`. */
export function listedTools(body: string): ListedTool[] {
  return (Listing.safeParse(decode(body)).data?.result.tools ?? []).flatMap(
    (tool) => ListedTool.safeParse(tool).data ?? [],
  );
}

/** A listing that is short or odd must not keep us from a call that the server would take. */
function ourTools(listed: readonly ListedTool[]): object[] {
  const names = new Set([...TOOL_NAMES, ...listed.map(({ name }) => name)]);
  return [...names].map((name) => ({ name, inputSchema: { type: "object" } }));
}

function toolResult(isError: boolean, text: string): object {
  return { isError, content: [{ type: "text", text }] };
}

/** A reply is plain JSON, or an event stream that carries it. */
function decode(body: string): RpcReply | undefined {
  const events = [...body.matchAll(/^data:(.*)$/gm)].map(([, data = ""]) => data);
  for (const text of events.length > 0 ? events : [body]) {
    try {
      return RpcReply.parse(JSON.parse(text));
    } catch {
      // A stream may carry other messages first.
    }
  }
  return undefined;
}
