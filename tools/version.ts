import { createRequire } from "node:module";
import { dirname } from "node:path";

const load = createRequire(import.meta.url);

export const VERSION: string = load("opuscoli/package.json").version;
/** The checkout or the installed package, with its `docs/` and `examples/`. */
export const PACKAGE_FOLDER = dirname(load.resolve("opuscoli/package.json"));
