import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { serveArena } from "../../evals/arena/server/serve.ts";
import { fail, startFakeEndpoint } from "../../tools/model/testing/fake-endpoint.ts";
import { run, scratchFolder, settingsFor } from "../testing/run.ts";
import { checkTools } from "./server.ts";

async function setUp(script) {
  const calls = [];
  const arena = await serveArena({ onCall: (call) => calls.push(call) });
  const endpoint = await startFakeEndpoint(script);
  onTestFinished(() => Promise.all([arena.close(), endpoint.close()]));
  return { arena, calls, env: { ...settingsFor(arena), LLM_BASE_URL: endpoint.url } };
}

it("passes a sound set-up, without a call, a stream or a file", async () => {
  const { arena, calls, env } = await setUp(() => ({ answer: "ok" }));
  const folder = scratchFolder();
  const { code, stdout } = await run(["doctor", "--json"], env, folder);
  expect(JSON.parse(stdout).checks.map(({ status }) => status)).toEqual(Array(7).fill("ok"));
  // The arena would have started had its stream been opened.
  expect({ code, calls, turn: arena.game.state.turn, files: readdirSync(folder) }).toEqual({
    code: 0,
    calls: [],
    turn: 0,
    files: [],
  });
});

it("names the cure for each fault", async () => {
  const { env } = await setUp(() => fail(401));
  const folder = scratchFolder();
  writeFileSync(join(folder, "memory.sqlite"), "not a database ".repeat(100));
  const { code, stdout } = await run(["doctor"], {
    ...env,
    GAME_API_KEY: "wrong",
    OPUSCOLI_DATA_DIR: folder,
  });
  expect(code).toBe(1);
  for (const line of [
    /fail +key .*GAME_API_KEY/,
    /skipped tools/,
    /fail +model .*LLM_API_KEY/,
    /fail +database .*Move it away/,
  ]) {
    expect(stdout).toMatch(line);
  }
});

it("notices a tool that is missing or has changed", async () => {
  const { arena } = await setUp(() => "OK");
  const fetch = async (url, init) => {
    const response = await arena.fetch(url, init);
    const body = (await response.text())
      .replace('"send_message"', '"shout"')
      .replaceAll("client_id", "guest");
    return new Response(body || null, response);
  };
  await expect(
    checkTools({ url: arena.url, apiKey: arena.seats[0].key, restaurantId: 1, fetch }),
  ).rejects.toThrow("serve_dish takes other arguments; send_message is missing; the server also lists shout");
});
