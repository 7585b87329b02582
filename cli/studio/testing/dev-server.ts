import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Client } from "@langchain/langgraph-sdk";

export const ROOT = resolve(import.meta.dirname, "../../..");

/** The real `npm run dev`, in a temporary folder that links to the project, with no settings but `env`. */
export async function startDevServer(env = {}) {
  const folder = mkdtempSync(join(tmpdir(), "opuscoli-studio-"));
  for (const name of ["cli", "scripts", "node_modules"]) symlinkSync(join(ROOT, name), join(folder, name));
  for (const name of ["package.json", "langgraph.json"])
    writeFileSync(join(folder, name), readFileSync(join(ROOT, name)));
  const child = spawn("npm", ["run", "dev", "--", "--port", "0", "--no-browser", "--no-reload"], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, npm_config_update_notifier: "false", ...env },
    detached: true,
  });
  let output = "";
  const closed = once(child, "close");
  const url = await new Promise((ready, failed) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        const [, address] = /Server running at ([\d.]+:\d+)\D/.exec(output) ?? [];
        if (address) ready(`http://${address}`);
      });
    }
    closed.then(() => failed(new Error(output)));
  });

  return {
    url,
    folder,
    client: new Client({ apiUrl: url, apiKey: null, callerOptions: { maxRetries: 0, maxConcurrency: 20 } }),
    output: () => output,
    async stop() {
      process.kill(-child.pid, "SIGKILL");
      await closed;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
