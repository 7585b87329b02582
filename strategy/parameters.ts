import { mapValues } from "es-toolkit";
import { z } from "zod";
import { UserError } from "../game/errors.ts";
import type { ParameterValues, Strategy } from "./strategy.ts";

export const Parameters = z.record(
  z.string().regex(/^\w+$/),
  z
    .object({
      value: z.number(),
      min: z.number(),
      max: z.number(),
      step: z.number().positive().optional(),
      description: z.string().optional(),
    })
    .refine(({ value, min, max }) => min <= value && value <= max, "value must lie from min to max"),
);

export function defaultsOf({ parameters = {} }: Pick<Strategy, "parameters">): ParameterValues {
  return mapValues(parameters, ({ value }) => value);
}

/** Splits `adaptive:margin=2,spread=0.5` into the strategy's name or path, and the values. */
export function parseSpec(spec: string): { source: string; values: ParameterValues } {
  const [, source = spec, list] = /^(.+):( *\w+ *=[^,=]+(?:, *\w+ *=[^,=]+)*)$/.exec(spec.trim()) ?? [];
  const pairs = list?.split(",").map((pair) => pair.split("=")) ?? [];
  return { source, values: Object.fromEntries(pairs.map(([name, value]) => [name?.trim(), Number(value)])) };
}

export function formatSpec(source: string, values: ParameterValues): string {
  const pairs = Object.entries(values).map((pair) => pair.join("="));
  return pairs.length > 0 ? `${source}:${pairs.join(",")}` : source;
}

/** The same strategy, with these values as its defaults. */
export function withValues(strategy: Strategy, values: ParameterValues): Strategy {
  if (Object.keys(values).length === 0) return strategy;
  const declared = new Map(Object.entries(strategy.parameters ?? {}));
  for (const [name, value] of Object.entries(values)) {
    const parameter = declared.get(name);
    if (!parameter) {
      const names = [...declared.keys()].join(", ") || "none";
      throw new UserError(
        `The strategy "${strategy.name}" has no parameter "${name}". It declares ${names}.`,
      );
    }
    if (!(value >= parameter.min && value <= parameter.max))
      throw new UserError(`Give "${name}" a number from ${parameter.min} to ${parameter.max}.`);
    declared.set(name, { ...parameter, value });
  }
  const parameters = Object.fromEntries(declared);
  return {
    ...strategy,
    name: formatSpec(strategy.name, values),
    parameters,
    prior: (catalog, inForce = defaultsOf({ parameters })) => strategy.prior(catalog, inForce),
  };
}
