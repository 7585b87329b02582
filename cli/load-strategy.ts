import { existsSync } from "node:fs";
import { parse, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf, UserError } from "../game/errors.ts";
import { adoptStrategy } from "../strategy/custom.ts";
import { STRATEGIES } from "../strategy/registry.ts";
import type { Strategy } from "../strategy/strategy.ts";

async function defaultExportOf(path: string): Promise<unknown> {
  try {
    const { default: exported } = await import(pathToFileURL(resolve(path)).href);
    // A function is given the built-in strategies, to build on with no import.
    return typeof exported === "function" ? await exported(STRATEGIES) : exported;
  } catch (error) {
    throw new UserError(
      `Cannot load the strategy in ${path}: ${messageOf(error)}. It must be a JavaScript module, like examples/flat-price.mjs.`,
    );
  }
}

/** A built-in strategy by its name, or a user's from a module, which runs with the user's own rights. */
export async function loadStrategy(nameOrPath: string): Promise<Strategy> {
  const builtIn = Object.values(STRATEGIES).find(({ name }) => name === nameOrPath.trim().toLowerCase());
  if (builtIn) return builtIn;
  if (!existsSync(nameOrPath)) {
    const names = Object.keys(STRATEGIES).join(", ");
    throw new UserError(
      `There is no strategy "${nameOrPath}". Give one of ${names}, or the path of a module.`,
    );
  }
  return adoptStrategy(await defaultExportOf(nameOrPath), parse(nameOrPath).name);
}
