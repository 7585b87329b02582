// This runs whenever npm has rewritten the lock file. `npm ci` decides what to build from the lock file alone,
// and these two facts keep it from needing a compiler on Node 22.14 and later. See memory/sqlite/index.cjs.
import { readFileSync, writeFileSync } from "node:fs";

const FACTS = {
  // An optional package is skipped on a Node outside its range.
  "node_modules/better-sqlite3-12": { engines: { node: "<22.14" } },
  // Its package.json says so, but npm leaves that out of the lock file, and then runs node-gyp.
  "node_modules/better-sqlite3-13": { gypfile: false },
};

const before = readFileSync("package-lock.json", "utf8");
const lock = JSON.parse(before);
for (const [path, facts] of Object.entries(FACTS)) Object.assign(lock.packages[path], facts);
const after = `${JSON.stringify(lock, null, 2)}\n`;
if (after !== before) writeFileSync("package-lock.json", after);
