// Bundles `adaptive` as it was at a commit into one strategy module, to compare a change with.
//   npm run freeze -- HEAD before.mjs
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const [commit = "HEAD", outfile = "before.mjs"] = process.argv.slice(2);
const git = (...args: string[]): Buffer => execFileSync("git", args, { maxBuffer: 2 ** 28, stdio: "pipe" });

const folder = mkdtempSync(join(tmpdir(), "opuscoli-freeze-"));
try {
  const name = `adaptive@${git("rev-parse", "--short", "--verify", "--end-of-options", commit).toString().trim()}`;
  execFileSync("tar", ["-x", "-C", folder], { input: git("archive", commit, "strategy", "game") });
  const contents = `import { adaptive } from "./strategy/adaptive/adaptive.ts";
    export default { ...adaptive, name: "${name}" };`;
  await build({
    stdin: { contents, resolveDir: folder },
    nodePaths: [resolve("node_modules")],
    bundle: true,
    platform: "node",
    format: "esm",
    outfile,
  });
  console.log(`${outfile} holds ${name}. Now run: opuscoli eval compare ${outfile} adaptive`);
} catch (error) {
  console.error(`error: cannot freeze ${commit}: ${(error as Error).message.trim().split("\n").at(-1)}`);
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
