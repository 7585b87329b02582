import { delay, sumBy, uniq } from "es-toolkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { checkModel } from "../../cli/doctor/model.ts";
import { parseSettings } from "../../cli/settings.ts";
import { profitOf } from "../../evals/arena/rules/audit.ts";
import { seatOrder } from "../../evals/arena/rules/crowd.ts";
import { marketDay } from "../../evals/testing/market-day.ts";
import { total, withModel } from "../../evals/testing/play.ts";
import { startLlamaServer } from "./testing/llama-server.ts";

const KEY = "key-of-the-model-server";
let server;
beforeAll(async () => {
  server = await startLlamaServer(KEY);
});
afterAll(() => server?.close());

test("doctor passes a real server, and gives its reason for refusing a key", async () => {
  const check = (LLM_API_KEY) => checkModel(parseSettings({ LLM_BASE_URL: server.url, LLM_API_KEY }));
  expect(await check(KEY)).toBe(`gpt-oss-120b and gpt-oss-20b answer at ${server.url}`);
  await expect(check("another-key")).rejects.toThrow("401 Invalid API Key");
});

test("every role gets answers, and a game with a model that answers at random loses nothing", async () => {
  const TALKERS = [31, 32];
  const playWith = (rig) =>
    marketDay({
      rig,
      arena: { turns: 3, seats: [1, ...TALKERS], start: "manual", switches: { freeWording: 0.3 } },
      async script({ arena, during, say, staple }) {
        await delay(1000);
        arena.start();
        await during("serving");
        say(TALKERS[0], `The last ${staple} in the galaxy, yours for a mere two hundred and forty.`);
        say(TALKERS[1], "Let us form an alliance.");
        const [{ name: dish }] = arena.game.catalog.recipes;
        arena.act((game) => seatOrder(game, 1, { dish, text: `${dish}. I'm allergic to sulphites` }));
      },
    });
  const [without, random] = [
    await playWith(),
    await playWith(withModel(server, { apiKey: KEY, maxRealMs: 120_000 })),
  ];
  const calls = random.tables.model_calls.find();
  const answered = uniq(calls.filter(({ outcome }) => outcome === "ok").map(({ role }) => role));
  expect(answered.sort()).toEqual(["evaluator", "maitre", "patron", "pr"]);
  for (const harm of ["wrongDish", "unsafe", "lost"])
    expect(total(random.audits, harm), harm).toBeLessThanOrEqual(total(without.audits, harm));
  const profit = ({ audits }) => sumBy(audits, profitOf);
  // The Evaluator's advice moves prices by 1% and stock by 3%, either way.
  expect(profit(random)).toBeGreaterThan(0.97 * profit(without));
});
