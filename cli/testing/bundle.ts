import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { bundle, COMMAND_LINE } from "../../scripts/bundle.ts";

/**
 * Runs once before the tests. They meet the bundle that users run, which also starts several times faster than
 * the source. It lies inside the checkout, where its imports resolve.
 */
export default async function setUp({ provide }) {
  mkdirSync(".test-builds", { recursive: true });
  const outdir = resolve(mkdtempSync(".test-builds/bin-"));
  await bundle({ ...COMMAND_LINE, outdir });
  provide("commandLine", resolve(outdir, "opuscoli.js"));
  return () => rmSync(outdir, { recursive: true });
}
