import { existsSync } from "node:fs";
import { parse } from "node:path";
import { messageOf, UserError } from "../../game/errors.ts";
import { adoptStrategy } from "../../strategy/custom.ts";
import { parseSpec, withValues } from "../../strategy/parameters.ts";
import { STRATEGIES } from "../../strategy/registry.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { importDefault } from "../import-default.ts";

/** Imports a user's strategy into this thread. */
export async function importStrategy(path: string): Promise<Strategy> {
  let exported: unknown;
  try {
    exported = await importDefault(path);
    // A function is given the built-in strategies, to build on with no import.
    if (typeof exported === "function") exported = await exported(STRATEGIES);
  } catch (error) {
    throw new UserError(
      `Cannot load the strategy in ${path}: ${messageOf(error)}. It must be a JavaScript module, like examples/flat-price.mjs.`,
    );
  }
  return adoptStrategy(exported, parse(path).name);
}

/** The strategy that `spec` names: one of `builtIn`, or a module's path, either with `:name=value` after it. */
export async function resolveStrategy(
  spec: string,
  open: (path: string) => Promise<Strategy>,
  builtIn: Readonly<Record<string, Strategy>> = STRATEGIES,
): Promise<Strategy> {
  const { source, values } = parseSpec(spec);
  const known = Object.values(builtIn).find(({ name }) => name === source.trim().toLowerCase());
  if (!known && !existsSync(source)) {
    const names = Object.keys(builtIn).join(", ");
    throw new UserError(`There is no strategy "${source}". Give one of ${names}, or the path of a module.`);
  }
  return withValues(known ?? (await open(source)), values);
}
