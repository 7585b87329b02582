import { camelCase, difference, isEqual, noop, zip } from "es-toolkit";
import { z } from "zod";
import { type AnyToolCall, type ListedTool, renamedTools } from "../../game/tools.ts";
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
    minimum: z.number().optional().catch(undefined),
    exclusiveMinimum: z.number().optional().catch(undefined),
  })
  .catch({ required: [] });

/** What a new argument may ask for, by its name in camel case. */
export type Facts = Readonly<Record<string, unknown>>;

/** Puts arguments into the form that a tool's JSON Schema asks for: its names, its new fields and its types. */
export function conform(value: unknown, listed: unknown, facts: Facts = {}): unknown {
  const { type, required, properties, items } = Schema.parse(listed);
  if (Array.isArray(value)) return value.map((item) => conform(item, items, facts));
  if (type === "string" && typeof value === "number") return String(value);
  if ((type === "integer" || type === "number") && /^\d+$/.test(String(value))) return Number(value);
  if (typeof value !== "object" || value === null || !properties) return value;

  const fields = new Map(Object.entries(value));
  const unlisted = (): string[] => difference([...fields.keys()], Object.keys(properties));
  const missing = (): string[] => difference(required, [...fields.keys()]);
  const stated = (name: string): unknown => statedValue(name, properties[name], facts);
  function rename(old: string, name: string | undefined): void {
    if (name === undefined) return;
    fields.set(name, fields.get(old));
    fields.delete(old);
  }

  for (const old of unlisted())
    rename(
      old,
      missing().find((name) => camelCase(name) === camelCase(old)),
    );
  // Other new names are taken to keep their order.
  const names = [missing(), missing().filter((name) => stated(name) === undefined)].find(
    ({ length }) => length === unlisted().length,
  );
  for (const [old, name] of zip(unlisted(), names ?? [])) rename(old, name);
  for (const name of missing()) {
    const filler = stated(name) ?? (unlisted().length > 0 ? undefined : leastValue(name, properties[name]));
    if (filler !== undefined) fields.set(name, filler);
  }
  return Object.fromEntries(
    [...fields].map(([name, inner]) => [name, conform(inner, properties[name], facts)]),
  );
}

function statedValue(name: string, listed: unknown, facts: Facts): unknown {
  const field = Schema.parse(listed);
  const fact = Object.hasOwn(facts, camelCase(name)) ? facts[camelCase(name)] : undefined;
  return field.const ?? fact ?? field.default ?? (field.enum?.length === 1 ? field.enum[0] : undefined);
}

/** The value that commits us to least. An id is never made up, since it could be someone else's. */
function leastValue(name: string, listed: unknown): unknown {
  const { type, enum: choices, minimum, exclusiveMinimum = -1 } = Schema.parse(listed);
  if (choices) return choices[0];
  if (/^id$|Id$/.test(camelCase(name))) return undefined;
  if (type === "boolean") return /confirm/i.test(name);
  if (type === "integer" || type === "number") return minimum ?? exclusiveMinimum + 1;
  return type === "string" ? "none" : undefined;
}

interface Follower {
  facts(): Facts;
  /** Hears that a tool was accepted in a new form, under the name that it now has. */
  onNewForm(tool: string, listedAs: string): void;
}

/** Lists the tools anew after a refusal. A listing may be wrong, so its form is kept only once it has been accepted. */
export function followSchemas(calls: Calls, { facts, onNewForm }: Follower): Calls {
  let listed: ListedTool[] = [];
  let listedAt = -Infinity;
  const accepted = new Map<string, ListedTool>();

  async function listTools(): Promise<ListedTool[]> {
    listedAt = performance.now();
    listed = await calls.listTools();
    return listed;
  }
  const inForm = (call: AnyToolCall, form: ListedTool | undefined): AnyToolCall =>
    form
      ? { name: form.name, args: conform(call.args, form.inputSchema, facts()) as typeof call.args }
      : call;

  async function send(call: AnyToolCall): Promise<Outcome> {
    const sent = inForm(call, accepted.get(call.name));
    const outcome = await calls.send(sent);
    if (outcome.status !== "refused") return outcome;
    if (performance.now() - listedAt > LIST_AT_MOST_EVERY_MS) {
      // No customer waits for it, and the caller's next try has it. But an old listing may lack a tool for its phase.
      const listing = listTools().catch(noop);
      if (renamedTools(listed).has(call.name)) await listing;
    }
    const form = listed.find(({ name }) => name === call.name) ?? renamedTools(listed).get(call.name);
    const other = inForm(call, form);
    if (!form || isEqual(other, sent)) return outcome;
    const second = await calls.send(other);
    if (second.status === "done") {
      accepted.set(call.name, form);
      if (!isEqual(other, call)) onNewForm(call.name, form.name);
    }
    return second;
  }
  return { listTools, send };
}
