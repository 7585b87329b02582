import { z } from "zod";
import type { FullExtension } from "../evals/arena/extension.ts";
import { toolkit } from "../evals/extension-toolkit.ts";
import { messageOf, UserError } from "../game/errors.ts";
import { combineExtensions } from "../graph/extension.ts";
import { importDefault } from "../tools/import-default.ts";
import { loadSetting } from "./settings.ts";

const aFunction = z.custom((value) => typeof value === "function", "must be a function");
const schemas = z.record(z.string(), z.instanceof(z.ZodType, { error: "must be a zod schema" })).optional();
const functions = z.record(z.string(), aFunction).optional();
const Shape = z.strictObject({
  events: schemas,
  tools: schemas,
  nodes: z.record(z.string().regex(/^\w+$/), z.strictObject({ on: z.string(), run: aFunction })).optional(),
  replace: functions,
  arena: z.strictObject({ onPhase: aFunction.optional(), tools: functions }).optional(),
});

async function loadExtension(path: string): Promise<FullExtension> {
  try {
    const exported = await importDefault(path);
    const extension = typeof exported === "function" ? await exported(toolkit) : exported;
    const [issue] = Shape.safeParse(extension).error?.issues ?? [];
    if (issue) throw new Error(`${issue.path.join(".") || "its default export"}: ${issue.message}`);
    return extension;
  } catch (error) {
    throw new UserError(
      `Cannot load the extension in ${path}: ${messageOf(error)}. It must be a JavaScript module, like examples/health-inspection.mjs.`,
    );
  }
}

/** A user's modules, which run in this process with the user's own rights. */
export async function loadExtensions(paths = loadSetting("EXTENSIONS")): Promise<FullExtension[]> {
  const extensions = await Promise.all(paths.map(loadExtension));
  // A clash between them should stop the start, before any game is joined.
  combineExtensions(extensions);
  return extensions;
}
