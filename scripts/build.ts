// Builds dist/: the library, the command line and the dashboard's page. Name parts to build only those.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { bundle, COMMAND_LINE, PAGE } from "./bundle.ts";

const PARTS: Record<string, () => unknown> = {
  library() {
    rmSync("dist", { recursive: true, force: true });
    // `npm run typecheck` does the checking.
    const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
    execFileSync(process.execPath, [tsc, "--project", "tsconfig.build.json", "--noCheck"], {
      stdio: "inherit",
    });
  },
  bin: () => bundle(COMMAND_LINE),
  page: () => bundle(PAGE),
};

const named = process.argv.slice(2);
for (const [name, buildPart] of Object.entries(PARTS))
  if (named.length === 0 || named.includes(name)) await buildPart();
