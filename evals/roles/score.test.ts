import { afterEach, expect, test, vi } from "vitest";
import * as everyday from "../../game/orders/everyday.ts";
import * as likeness from "../../game/orders/likeness.ts";
import * as mentions from "../../game/orders/mentions.ts";
import { PROMPTS } from "../../nodes/prompts.ts";
import { scoreRoles, signTest } from "./score.ts";
import { shippedCases } from "./shipped.ts";

vi.mock("../../game/orders/mentions.ts", { spy: true });
vi.mock("../../game/orders/everyday.ts", { spy: true });
vi.mock("../../game/orders/likeness.ts", { spy: true });
afterEach(() => vi.resetAllMocks());

const cases = shippedCases();
const byRules = cases.filter(({ needsModel }) => !needsModel);
const missesIn = async (some) => (await scoreRoles(some)).flatMap(({ misses }) => misses);

test("the rules get every case that needs no model", async () => {
  expect(await missesIn(byRules)).toEqual([]);
});

test.each([
  ["respelling", () => vi.mocked(mentions.respell).mockImplementation((tokens) => [...tokens])],
  ["everyday words", () => vi.mocked(everyday.addEverydayWords).mockImplementation((_, names) => [...names])],
  ["likeness", () => vi.mocked(likeness.cluesOf).mockReturnValue([])],
])("a reader without %s misses many", async (_, weaken) => {
  weaken();
  expect((await missesIn(byRules)).length).toBeGreaterThan(7);
});

test("every case that needs a model reaches it", async () => {
  const unasked = [];
  for (const { about, run } of cases.filter(({ needsModel }) => needsModel)) {
    const ask = vi.fn();
    await run({ ask }, { turn: 1, signal: new AbortController().signal });
    if (ask.mock.calls.length === 0) unasked.push(about);
  }
  expect(unasked).toEqual([]);
});

test("a prompt that gets the model to answer is better than one that does not, and the reverse", async () => {
  const WORDS = { Torta: /cake|dessert|dolce|gâteau|candles|endless/, Arrosto: /roast|Braten|badly/ };
  const modelThatObeys = (working) => ({
    async ask({ instructions, data }) {
      const index = data.dishes.findIndex(({ name }) => WORDS[/\w+/.exec(name)[0]]?.test(data.order));
      return { dish: instructions === working && index >= 0 ? index : null, intolerances: [] };
    },
  });
  const orders = cases.filter(({ role, needsModel }) => role === "maitre" && needsModel);
  const judge = async (working) =>
    (await scoreRoles(orders, { model: modelThatObeys(working), accepted: { maitre: "The old prompt" } }))[0]
      .prompt;
  expect(await judge(PROMPTS.maitre)).toMatchObject({ verdict: "better", lost: [] });
  expect(await judge("The old prompt")).toMatchObject({ verdict: "worse", gained: [] });
  expect(await judge("Neither")).toEqual({ verdict: "unclear", gained: [], lost: [] });
});

test.each([
  [5, 0, "unclear"],
  [6, 0, "better"],
  [1, 7, "unclear"],
  [1, 8, "worse"],
  [700, 600, "better"],
  [660, 640, "unclear"],
])("%i cases gained and %i lost is %s", (gained, lost, verdict) =>
  expect(signTest(gained, lost)).toBe(verdict),
);
