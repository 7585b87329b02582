import { InvalidArgumentError } from "commander";
import { z } from "zod";

export const HttpUrl = z
  .url({ protocol: /^https?$/, error: "must be an http or https address, such as http://127.0.0.1:8080" })
  .refine((text) => !/^[^/]*\/\/[^/]*@|[?#]/.test(text), "must hold no password, query or fragment")
  .transform((text) => text.replace(/\/+$/, ""));

/** Turns a schema into a parser for a command's option. */
export function parsedBy<Value>(schema: z.ZodType<Value>): (text: string) => Value {
  return (text) => {
    const result = schema.safeParse(text);
    if (!result.success) throw new InvalidArgumentError(`${result.error.issues[0]?.message}.`);
    return result.data;
  };
}

export function whole(min: number, max: number): (text: string) => number {
  const fault = `Give a whole number from ${min} to ${max}`;
  const number = z.int(fault).min(min, fault).max(max, fault);
  return parsedBy(z.string().trim().min(1, fault).transform(Number).pipe(number));
}
