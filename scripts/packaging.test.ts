import { readFileSync } from "node:fs";
import dockerignore from "@balena/dockerignore";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { lazyCommonJsIn } from "./bundle.ts";
import { licencesOf } from "./licences.ts";

const read = (path) => readFileSync(path, "utf8");

async function metafileOf(contents) {
  const stdin = { contents, resolveDir: "." };
  return (await build({ stdin, bundle: true, platform: "node", format: "esm", metafile: true, write: false }))
    .metafile;
}

it("keeps keys and data out of an image, and the source in", () => {
  const ignored = dockerignore({ ignorecase: false }).add(read(".dockerignore"));
  const secret = [
    ".env",
    ".env.local",
    "teams/b.env",
    "data/player.lock",
    ".langgraph_api/threads.json",
    "game2/memory.sqlite-wal",
    "game2/recordings/a.jsonl.br",
    ".git/config",
  ];
  const needed = [
    ".env.example",
    "package-lock.json",
    "graph/player.ts",
    "graph/recording/tape.ts",
    "memory/sqlite/index.cjs",
    "scripts/build.ts",
  ];
  expect(ignored.filter([...secret, ...needed])).toEqual(needed);
});

it("has npm scripts that cmd.exe can run", () => {
  for (const script of Object.values(JSON.parse(read("package.json")).scripts))
    for (const command of script.split(" && "))
      expect(command).toMatch(/^(node|npm|tsx|tsc|biome|vitest)( [\w./:=-]+)*$/);
});

it("gives the notice of each package in a bundle, and of no other", async () => {
  const notices = licencesOf(await metafileOf('export { SingleBar } from "cli-progress"'));
  for (const path of ["cli-progress/LICENSE.md", "emoji-regex/LICENSE-MIT.txt"])
    expect(notices).toContain(read(`node_modules/${path}`).trim());
  expect(notices).not.toContain("commander");
});

it("refuses to bundle a CommonJS package that is imported lazily", async () => {
  expect(lazyCommonJsIn(await metafileOf('await import("picocolors")'))).toEqual([
    expect.stringContaining("imports the CommonJS package picocolors lazily"),
  ]);
  expect(
    lazyCommonJsIn(await metafileOf('export { default } from "picocolors"; await import("p-retry")')),
  ).toEqual([]);
});
