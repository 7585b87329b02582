import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { startFakeEndpoint } from "../../tools/model/testing/fake-endpoint.ts";
import { CLI } from "../testing/run.ts";

const SAMPLE = "evals/orders/sample.jsonl";

async function evalSample(env, ...args) {
  const command = [...CLI, "eval", "orders", SAMPLE, "--json", ...args];
  const { stdout } = await promisify(execFile)(process.execPath, command, { env });
  return JSON.parse(stdout);
}

test("with --model, the sample is scored on its own recipes, and only its puzzles cost tokens", async () => {
  const endpoint = await startFakeEndpoint(() => ({ dish: 0, intolerances: [] }));
  onTestFinished(endpoint.close);
  const scores = await evalSample({ LLM_BASE_URL: endpoint.url, LLM_API_KEY: "unused" }, "--model");
  expect(scores).toMatchObject({ accuracy: 1, safety: 1, puzzles: 5, modelCalls: 4, failedCalls: 0 });
  expect(scores.tokens).toBeGreaterThan(0);
  expect(endpoint.requests[0].data.order).toContain("solfiti");
}, 60_000);
