import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { randomModel } from "./random-model.ts";

/** Starts llama.cpp's `llama-server`, from the PATH, with a model that answers at random. */
export async function startLlamaServer(apiKey) {
  const folder = mkdtempSync(join(tmpdir(), "opuscoli-llama-"));
  const model = join(folder, "random.gguf");
  writeFileSync(model, randomModel());
  const options = "--chat-template chatml --host 127.0.0.1 --port 0 --threads 1 --seed 1".split(" ");
  const server = spawn("llama-server", ["--model", model, "--api-key", apiKey, ...options], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const log = [];
  const address = await new Promise((resolve, reject) => {
    createInterface(server.stderr).on("line", (line) => {
      log.push(line);
      const [, url] = /listening on (http:\S+)/.exec(line) ?? [];
      if (url) resolve(url);
    });
    server.on("error", (error) =>
      reject(new Error(`Put llama.cpp's llama-server on the PATH: ${error.message}`)),
    );
    server.on("exit", () => reject(new Error(log.join("\n"))));
  });
  return {
    url: `${address}/v1`,
    async close() {
      server.kill();
      await once(server, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}
