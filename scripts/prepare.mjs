// npm runs this after an install in the checkout, and before it packs. An install without the development
// dependencies has no tools to build with, so it keeps the build that is there.
import { existsSync } from "node:fs";
import "./mend-lock.mjs";

if (existsSync("node_modules/tsx") && existsSync("node_modules/typescript")) {
  const { tsImport } = await import("tsx/esm/api");
  await tsImport("./build.ts", import.meta.url);
} else if (!existsSync("dist/bin/opuscoli.js")) {
  console.warn("Opuscoli is not built. Run `npm ci` once with the development dependencies.");
}
