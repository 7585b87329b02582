import { readdirSync, rmSync, writeFileSync } from "node:fs";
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

export const COMMAND_LINE: BuildOptions = {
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

export const PAGE: BuildOptions = {
  entryPoints: ["main.tsx", "style.css", "index.html", "icon.svg"].map((name) => `dashboard/web/${name}`),
  outdir: "dist/dashboard/public",
  minify: true,
  loader: { ".html": "copy", ".svg": "copy" },
};

/** In a bundle, a CommonJS package that is imported lazily has only a default export, unlike from source. */
export function lazyCommonJsIn({ inputs }: Metafile): string[] {
  return Object.entries(inputs).flatMap(([file, { imports }]) =>
    imports
      .filter(({ path, kind }) => kind === "dynamic-import" && inputs[path]?.format === "cjs")
      .map(({ original }) => `${file} imports the CommonJS package ${original} lazily.`),
  );
}

export async function bundle(options: BuildOptions): Promise<void> {
  rmSync(String(options.outdir), { recursive: true, force: true });
  const { metafile } = await build({ ...options, bundle: true, format: "esm", metafile: true });
  const [fault] = lazyCommonJsIn(metafile);
  if (fault) throw new Error(`${fault} Import it at the top of a module, and import that module lazily.`);
  writeFileSync(`${options.outdir}/THIRD-PARTY-LICENSES.txt`, licencesOf(metafile));
}
