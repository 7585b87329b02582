import { difference, isEqual, noop } from "es-toolkit";
import { z } from "zod";
import type { AnyToolCall, ListedTool } from "../../game/tools.ts";
import type { Calls, Outcome } from "./calls.ts";

/** Refusals come in bursts, and one listing serves them all. */
const LIST_AT_MOST_EVERY_MS = 1000;

const Schema = z
  .object({
    type: z.unknown().optional(),
    required: z.array(z.string()).default([]),
    properties: z.record(z.string(), z.unknown()).optional(),
    items: z.unknown().optional(),
    const: z.unknown().optional(),
    default: z.unknown().optional(),
    enum: z.array(z.unknown()).optional(),
  })
  .catch({ required: [] });

/**
 * Puts arguments into the form that a tool's JSON Schema asks for, where that leaves no doubt: one field has a
 * new name, a new field has only one sensible value, or an id has become a number or a text.
 */
export function conform(value: unknown, listed: unknown): unknown {
  const { type, required, properties, items } = Schema.parse(listed);
  if (Array.isArray(value)) return value.map((item) => conform(item, items));
  if (type === "string" && typeof value === "number") return String(value);
  if ((type === "integer" || type === "number") && /^\d+$/.test(String(value))) return Number(value);
  if (typeof value !== "object" || value === null || !properties) return value;

  const fields = new Map(Object.entries(value));
  const unlisted = difference([...fields.keys()], Object.keys(properties));
  const missing = difference(required, [...fields.keys()]);
  const [old, name] = [unlisted[0], missing[0]];
  if (old !== undefined && name !== undefined && unlisted.length === 1 && missing.length === 1) {
    fields.set(name, fields.get(old));
    fields.delete(old);
  }
  for (const field of missing.filter((one) => !fields.has(one))) {
    const wanted = Schema.parse(properties[field]);
    const only = wanted.const ?? wanted.default ?? (wanted.enum?.length === 1 ? wanted.enum[0] : undefined);
    if (only !== undefined) fields.set(field, only);
  }
  return Object.fromEntries([...fields].map(([field, inner]) => [field, conform(inner, properties[field])]));
}

/** Lists the tools anew after a refusal. A listing may be wrong, so its form is kept only once it has been accepted. */
export function followSchemas(calls: Calls, onNewForm: (tool: string) => void): Calls {
  const schemas = new Map<string, unknown>();
  const reformed = new Set<string>();
  let listedAt = -Infinity;

  async function listTools(): Promise<ListedTool[]> {
    listedAt = performance.now();
    const tools = await calls.listTools();
    for (const { name, inputSchema } of tools) schemas.set(name, inputSchema);
    return tools;
  }
  const asListed = ({ name, args }: AnyToolCall): AnyToolCall => ({
    name,
    args: conform(args, schemas.get(name) ?? {}) as typeof args,
  });

  async function send(call: AnyToolCall): Promise<Outcome> {
    const sent = reformed.has(call.name) ? asListed(call) : call;
    const outcome = await calls.send(sent);
    if (outcome.status !== "refused") return outcome;
    // In the background, so that no customer waits for it. The caller's next try has the new listing.
    if (performance.now() - listedAt > LIST_AT_MOST_EVERY_MS) listTools().catch(noop);
    const other = asListed(call);
    if (isEqual(other, sent)) return outcome;
    const second = await calls.send(other);
    if (second.status === "done") {
      reformed.add(call.name);
      onNewForm(call.name);
    }
    return second;
  }
  return { listTools, send };
}
