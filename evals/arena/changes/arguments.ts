import { isPlainObject } from "es-toolkit";
import { z } from "zod";
import { pick } from "../draw.ts";
import type { ChangeKind } from "./change.ts";

/** For a tool, the argument that changes and its new name. */
const RENAMED: Record<string, readonly [string, string]> = {
  closed_bid: ["bid", "unit_price"],
  save_menu: ["items", "dishes"],
  update_restaurant_is_open: ["is_open", "open"],
  prepare_dish: ["dish_name", "dish"],
  serve_dish: ["client_id", "customer_id"],
};
const TOOLS = Object.keys(RENAMED);

/** Swaps two names wherever one is a key, or stands in a list such as a schema's `required`. */
function swap(value: unknown, [one, other]: readonly [string, string]): unknown {
  const swapped = (name: unknown): unknown => (name === one ? other : name === other ? one : name);
  if (Array.isArray(value)) return value.map((item) => swap(swapped(item), [one, other]));
  if (!isPlainObject(value)) return value;
  // In the schema of a list, `items` is JSON Schema's own word.
  const rename = value.type === "array" ? String : swapped;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [rename(key), swap(inner, [one, other])]),
  );
}

export const ARGUMENT_CHANGES: Record<string, ChangeKind> = {
  renamedArgument: {
    meaning: "Renames an argument of a tool, as its schema shows",
    value: z.enum(TOOLS),
    draw: (_, random) => pick(TOOLS, random()),
    notice: "new_rule",
    receive({ name, args }, { value }) {
      const names = name === value && RENAMED[name];
      if (!names) return undefined;
      return JSON.stringify(args)?.includes(`"${names[1]}":`)
        ? { name, args: swap(args, names) }
        : { name, args, refusal: `MCP error -32602: Input validation error: ${names[1]} is required` };
    },
    list(tools, { value }) {
      const [tool, names] = [tools.find(({ name }) => name === value), RENAMED[String(value)]];
      if (tool && names) Object.assign(tool, { inputSchema: swap(tool.inputSchema, names) });
    },
  },
};
