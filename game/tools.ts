import { camelCase } from "es-toolkit";
import { z } from "zod";
import { MAX_MESSAGE_LENGTH, MAX_PRICE } from "./rules.ts";

const name = z.string().min(1);
const count = z.int().positive();

export const Bid = z.strictObject({ ingredient: name, bid: count, quantity: count });
export type Bid = z.infer<typeof Bid>;

export const MenuItem = z.strictObject({ name, price: count.max(MAX_PRICE) });
export type MenuItem = z.infer<typeof MenuItem>;

export const Side = z.enum(["SELL", "BUY"]);
export type Side = z.infer<typeof Side>;

/** The arguments of the server's nine tools. */
export const TOOL_SCHEMAS = {
  closed_bid: z.strictObject({ bids: z.array(Bid).min(1) }),
  save_menu: z.strictObject({ items: z.array(MenuItem).min(1) }),
  create_market_entry: z.strictObject({
    side: Side,
    ingredient_name: name,
    quantity: count,
    price: z.int().min(0),
  }),
  execute_transaction: z.strictObject({ market_entry_id: z.number() }),
  delete_market_entry: z.strictObject({ market_entry_id: z.number() }),
  prepare_dish: z.strictObject({ dish_name: z.string() }),
  serve_dish: z.strictObject({ dish_name: z.string(), client_id: z.string() }),
  update_restaurant_is_open: z.strictObject({ is_open: z.boolean() }),
  send_message: z.strictObject({ recipient_id: count, text: z.string().min(1).max(MAX_MESSAGE_LENGTH) }),
};

export type ToolName = keyof typeof TOOL_SCHEMAS;
export type ToolArgs<Name extends ToolName> = z.infer<(typeof TOOL_SCHEMAS)[Name]>;
export type ToolCall = { [Name in ToolName]: { name: Name; args: ToolArgs<Name> } }[ToolName];

export const TOOL_NAMES = Object.keys(TOOL_SCHEMAS) as ToolName[];

/** A call to any tool that the server lists, be it one of the nine or not. */
export interface AnyToolCall {
  readonly name: string;
  readonly args: Readonly<Record<string, unknown>>;
}

export function isKnownCall(call: AnyToolCall): call is ToolCall {
  return Object.hasOwn(TOOL_SCHEMAS, call.name);
}

/** A tool as the server lists it, with the JSON Schema of its arguments. */
export const ListedTool = z.object({
  name: z.string(),
  description: z.string().optional().catch(undefined),
  inputSchema: z.record(z.string(), z.unknown()),
});
export type ListedTool = z.infer<typeof ListedTool>;

/** `added` names the tools that extensions know. */
export function unknownTools(listed: readonly ListedTool[], added: readonly string[]): ListedTool[] {
  return listed.filter(({ name }) => !Object.hasOwn(TOOL_SCHEMAS, name) && !added.includes(name));
}

/** By its old name, each tool that is no longer listed, if just one new tool takes the same arguments. */
export function renamedTools(listed: readonly ListedTool[]): Map<string, ListedTool> {
  const argumentsOf = ({ required }: ListedTool["inputSchema"]): string =>
    [required].flat().map(String).map(camelCase).sort().join();
  return new Map(
    TOOL_NAMES.filter((old) => !listed.some(({ name }) => name === old)).flatMap((old) => {
      const ours = argumentsOf({ required: Object.keys(TOOL_SCHEMAS[old].shape) });
      const alike = unknownTools(listed, []).filter(({ inputSchema }) => argumentsOf(inputSchema) === ours);
      return alike.length === 1 ? alike.map((tool) => [old, tool] as const) : [];
    }),
  );
}

export function basketCost(bids: readonly Bid[]): number {
  return bids.reduce((total, { bid, quantity }) => total + bid * quantity, 0);
}

export function basketUnits(bids: readonly Bid[]): Record<string, number> {
  const units: Record<string, number> = {};
  for (const { ingredient, quantity } of bids) units[ingredient] = (units[ingredient] ?? 0) + quantity;
  return units;
}
