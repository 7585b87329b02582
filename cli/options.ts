import { InvalidArgumentError } from "commander";
import { z } from "zod";

/** Turns a schema into a parser for a command's option. */
export function parsedBy<Value>(schema: z.ZodType<Value>): (text: string) => Value {
  return (text) => {
    const result = schema.safeParse(text);
    if (!result.success) throw new InvalidArgumentError(`${result.error.issues[0]?.message}.`);
    return result.data;
  };
}

export function whole(min: number, max: number): (text: string) => number {
  return parsedBy(z.coerce.number().int().min(min).max(max));
}
