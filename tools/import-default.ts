import { statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const MAX_MB = 100;

/** The default export of a user's module. */
export async function importDefault(path: string): Promise<unknown> {
  if (statSync(path).size > MAX_MB * 2 ** 20) throw new Error(`it is larger than ${MAX_MB} MB`);
  return (await import(pathToFileURL(resolve(path)).href)).default;
}
