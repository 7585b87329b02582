import { z } from "zod";
import { type Limits, mergeLimits } from "../../game/limits.ts";
import type { ListedTool } from "../../game/tools.ts";
import type { ListTool } from "./lists.ts";

const bound = z.number().nonnegative().max(1e9).optional().catch(undefined);
const Range = z.object({
  minimum: bound,
  exclusiveMinimum: bound,
  maximum: bound,
  exclusiveMaximum: bound,
  multipleOf: z.int().positive().optional().catch(undefined),
});
const Fields = z.object({ properties: z.record(z.string(), z.unknown()) });
const List = z.object({ minItems: bound, maxItems: bound, items: Fields.optional().catch(undefined) });

/** The limits that a tool's JSON Schema states. */
export function limitsInSchema(tool: ListTool, listed: readonly ListedTool[]): Partial<Limits> {
  const schema = listed.find(({ name }) => name === tool.name)?.inputSchema;
  const list = List.safeParse(Fields.safeParse(schema).data?.properties[tool.argument]).data;
  const ranges = tool.figures.flatMap(({ argument, floor, ceiling, step }) => {
    const range = Range.safeParse(list?.items?.properties[argument]).data ?? {};
    const { minimum = 0, exclusiveMinimum = 0, maximum = Infinity, exclusiveMaximum = Infinity } = range;
    return [
      { [floor]: Math.ceil(minimum), [ceiling]: Math.floor(maximum) },
      { [floor]: Math.floor(exclusiveMinimum) + 1, [ceiling]: Math.ceil(exclusiveMaximum) - 1 },
      { [step]: range.multipleOf },
    ];
  });
  return mergeLimits({ [tool.shortest]: list?.minItems, [tool.longest]: list?.maxItems }, ...ranges);
}
