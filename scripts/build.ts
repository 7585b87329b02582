// Builds dist/: the library, the command line and the dashboard's page. Name parts to build only those.
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { licencesOf } from "./licences.ts";

/** Each is the script of a thread, and is found by its name beside the bundle's other files. */
const WORKERS = Object.fromEntries(
  ["evals", "tools"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`))
    .filter((file) => file.endsWith(".worker.ts"))
    .map((file) => [basename(file, ".ts"), file]),
);

const COMMAND_LINE: BuildOptions = {
  entryPoints: { opuscoli: "cli/main.ts", ...WORKERS },
  outdir: "dist/bin",
  platform: "node",
  splitting: true,
  minifyWhitespace: true,
  minifySyntax: true,
  // These load files of their own at run time.
  external: ["better-sqlite3", "piscina", "@opentelemetry/*"],
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
};

const PAGE: BuildOptions = {
  entryPoints: ["main.tsx", "style.css", "index.html", "icon.svg"].map((name) => `dashboard/web/${name}`),
  outdir: "dist/dashboard/public",
  minify: true,
  loader: { ".html": "copy", ".svg": "copy" },
};

/** In the bundle, such a package has only a default export, though its named ones work from source. */
function refuseLazyCommonJs({ inputs }: Metafile): void {
  for (const [file, { imports }] of Object.entries(inputs)) {
    for (const { path, kind, original } of imports) {
      if (kind === "dynamic-import" && inputs[path]?.format === "cjs")
        throw new Error(
          `${file} imports the CommonJS package ${original} lazily. Import it at the top of a module, and import that module lazily.`,
        );
    }
  }
}

async function bundle(options: BuildOptions): Promise<void> {
  rmSync(String(options.outdir), { recursive: true, force: true });
  const { metafile } = await build({ ...options, bundle: true, format: "esm", metafile: true });
  refuseLazyCommonJs(metafile);
  writeFileSync(`${options.outdir}/THIRD-PARTY-LICENSES.txt`, licencesOf(metafile));
}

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
