import { range, sumBy } from "es-toolkit";
import fc from "fast-check";
import { expect, it } from "vitest";
import { trueLimits } from "../../evals/arena/changes/apply.ts";
import { LANGUAGES, WORDINGS } from "../../evals/arena/changes/change.ts";
import { gameAt, recipes, SPICE } from "../../evals/arena/testing/play.ts";
import { combineLimits, mergeLimits, NO_LIMITS, splitLimits, withoutLimits } from "../../game/limits.ts";
import { limitPlan } from "../within-limits.ts";
import { BASKET, basketLines, MENU, menuLines } from "./lists.ts";
import { testsOf } from "./retest.ts";
import { limitsInSchema } from "./schema.ts";
import { searchRules } from "./search.ts";

const balance = 20_000;
const menu = recipes.map(({ name }, index) => ({ name, price: 603 + (index % 40), expectedOrders: 1 }));

/** Searches against the arena's rules. `after` can take over the answers from some call on. */
async function search(
  tool,
  changes,
  {
    ordered = NO_LIMITS,
    after = () => "ask",
    linesEach = 1,
    dishes,
    ingredients,
    learned = {},
    callsAtATime = Infinity,
  } = {},
) {
  const { game, call, seat } = gameAt("closed_bid", { changes });
  const { catalog } = game;
  const bids = catalog.ingredients
    .slice(0, ingredients)
    .flatMap((name) => Array(linesEach).fill(name))
    .map((ingredient, index) => ({
      ingredient,
      bid: 1 + (index % 3),
      quantity: 3 + (index % 25),
    }));
  const within = (limits) => limitPlan({ menu: menu.slice(0, dishes), bids }, { limits, catalog, balance });
  const wanted = (limits) =>
    tool === MENU ? menuLines(within(limits).menu) : basketLines(within(limits).bids);
  const [sent, taken] = [[], []];
  let callsLeft;
  async function send(lines) {
    if (callsLeft-- === 0) return undefined;
    const toolCall = tool.call(lines);
    const answer = after(sent.push(toolCall), toolCall);
    if (answer !== "ask") return answer;
    const reason = call(toolCall.name, toolCall.args);
    if (reason === undefined) taken.push(toolCall);
    return { isAccepted: reason === undefined, reason: reason ?? "" };
  }
  let found = { learned };
  do {
    callsLeft = callsAtATime;
    found = await searchRules({ tool, catalog, balance, ordered, ...found, wanted, send });
  } while (found.progress && sent.length < 200);
  const held = tool === MENU ? menuLines(seat.menu) : basketLines(seat.bids);
  return { ...found, sent, taken, held, game, call, best: wanted(combineLimits(trueLimits(game), ordered)) };
}

const RULES = [
  [MENU, "maxPrice", 300],
  [MENU, "maxPrice", 100],
  [MENU, "maxPrice", 7],
  [MENU, "maxPrice", 620],
  [MENU, "minPrice", 731],
  [MENU, "priceStep", 25],
  [MENU, "maxDishes", 100],
  [MENU, "bannedDish", recipes[150].name],
  [MENU, "bannedIngredient", SPICE],
  [BASKET, "minBid", 3],
  [BASKET, "minBid", 42],
  [BASKET, "maxBid", 2],
  [BASKET, "minQuantity", 8],
  [BASKET, "maxQuantity", 13],
  [BASKET, "maxLines", 43],
  [BASKET, "maxUnits", 420],
  [BASKET, "unsoldIngredient", SPICE],
].map(([tool, kind, value]) => ({ tool, kind, value }));

it.each(RULES)("finds $kind $value exactly, whatever the words", async ({ tool, kind, value }) => {
  for (const [index, wording] of WORDINGS.entries()) {
    const found = await search(tool, [{ kind, value, wording, language: LANGUAGES[index] }]);
    expect(found.learned).toEqual(mergeLimits(trueLimits(found.game)));
    expect(found).toMatchObject({ isSettled: true, standing: found.best, held: found.best });
    expect(found.sent.length).toBeLessThanOrEqual(kind === "bannedIngredient" ? 40 : 27);
  }
});

it("takes a true number in the refusal as a short cut", async () => {
  expect((await search(MENU, [{ kind: "maxPrice", value: 300 }])).sent.length).toBeLessThanOrEqual(10);
});

it("tells a cap on a basket's cost from one on its units", async () => {
  const { learned } = await search(BASKET, [{ kind: "maxSpend", value: 555, wording: "opaque" }]);
  expect(Object.keys(learned)).toEqual(["maxSpend"]);
  expect(555 - learned.maxSpend).toBeOneOf([0, 1, 2]);
});

it.each([
  ["maxLinesEach", 1],
  ["maxLines", 70],
  ["minBid", 3],
  ["maxUnits", 420],
])("finds %s in a basket with two lines for each ingredient", async (kind, value) => {
  const found = await search(BASKET, [{ kind, value, wording: "opaque" }], { linesEach: 2 });
  expect(found).toMatchObject({ isSettled: true, learned: { [kind]: value }, held: found.best });
});

it.each(
  [
    [MENU, "minDishes", 40],
    [MENU, "priceStep", 40],
    [BASKET, "bidStep", 5],
    [BASKET, "quantityStep", 6],
    [BASKET, "quantityStep", 10],
  ].map(([tool, kind, value]) => ({ tool, kind, value })),
)("finds $kind $value, and can test it", async ({ tool, kind, value }) => {
  for (const wording of WORDINGS) {
    const found = await search(tool, [{ kind, value, wording }], { dishes: 12 });
    expect(found).toMatchObject({ isSettled: true, held: found.best });
    expect(found.learned).toEqual({ [kind]: value });
    expectTestable(found);
  }
});

function expectTestable({ learned, game, call }) {
  const tests = testsOf(learned, { limits: NO_LIMITS, catalog: game.catalog, balance });
  const isRefused = () => tests.some(({ tool, lines }) => call(tool.name, tool.call(lines).args));
  expect(isRefused()).toBe(true);
  game.state.changes[0].status = "lifted";
  expect(isRefused()).toBe(false);
}

it.each([
  ["prestige", 1],
  ["dish", 1],
  ["ingredients", 0.96],
  ["tiers", 0.94],
])("keeps every dish under caps by %s, at %d of the highest prices", async (value, share) => {
  for (const wording of WORDINGS) {
    const found = await search(MENU, [{ kind: "dishCaps", value, wording }]);
    expect(found).toMatchObject({ isSettled: true, held: { length: menu.length } });
    expect(
      sumBy(found.held, ({ price }) => price) / sumBy(found.best, ({ price }) => price),
    ).toBeGreaterThanOrEqual(share);
    expectTestable(found);
  }
});

it("keeps every dish under caps that follow no pattern", async () => {
  const caps = new Map(recipes.map(({ name }, index) => [name, 200 + ((index * 7919) % 400)]));
  const after = (_, { args }) => ({
    isAccepted: args.items.every(({ name, price }) => price <= caps.get(name)),
    reason: "",
  });
  expect((await search(MENU, [], { after })).standing).toHaveLength(menu.length);
});

it.each([
  ["maxPrice", 300],
  ["bannedDish", recipes[3].name],
])("finds %s beside a shortest menu", async (kind, value) => {
  const rules = [
    { kind: "minDishes", value: 40 },
    { kind, value },
  ].map((rule) => ({ ...rule, wording: "opaque" }));
  const found = await search(MENU, rules, { dishes: 100, learned: { minDishes: 40 } });
  expect(found).toMatchObject({ isSettled: true, held: found.best });
});

const opaque = (rules) => Object.entries(rules).map(([kind, value]) => ({ kind, value, wording: "opaque" }));

it.each(
  [
    [BASKET, { minLines: 50 }],
    [BASKET, { minUnits: 1500 }],
    [BASKET, { minSpend: 2500 }],
    [BASKET, { minSpend: 150, minBid: 2 }],
    [BASKET, { minLines: 10, minBid: 3 }],
    [BASKET, { minLines: 10, maxQuantity: 13 }],
    [BASKET, { minLines: 10, maxUnits: 100 }],
    [BASKET, { minUnits: 20, maxQuantity: 22 }],
    [
      BASKET,
      {
        minSpend: 400,
        unsoldIngredient: recipes.flatMap(({ ingredients }) => Object.keys(ingredients)).sort()[0],
      },
    ],
    [MENU, { minDishes: 40, maxPrice: 300 }],
    [MENU, { minDishes: 40, maxDishes: 100 }],
    [MENU, { minDishes: 40, bannedDish: recipes[0].name }],
    [MENU, { minDishes: 40, priceStep: 25, maxDishes: 100 }],
  ].map(([tool, rules]) => ({ tool, rules })),
)("finds a least size in $rules", async ({ tool, rules }) => {
  const found = await search(tool, opaque(rules), {
    dishes: rules.maxDishes ? menu.length : 12,
    ingredients: 30,
  });
  // A total is learned to within one bid.
  const { minSpend, ...exact } = mergeLimits(trueLimits(found.game));
  const total = minSpend && { minSpend: expect.toBeOneOf([minSpend, minSpend + 1, minSpend + 2]) };
  expect(found).toMatchObject({ isSettled: true, held: { length: found.best.length } });
  expect(found.learned).toEqual({ ...exact, ...total });
});

it.each(
  [
    [MENU, { maxPrice: 300, maxDishes: 100 }],
    [MENU, { bannedIngredient: SPICE }],
    [BASKET, { maxUnits: 420 }],
  ].map(([tool, rules]) => ({ tool, rules })),
)("finds $rules in searches of eight calls each", async ({ tool, rules }) => {
  const found = await search(tool, opaque(rules), { callsAtATime: 8 });
  expect(found).toMatchObject({
    isSettled: true,
    held: found.best,
    learned: mergeLimits(trueLimits(found.game)),
  });
});

it.each([
  ["bannedDish", recipes[3].name, 142],
  ["maxPrice", 300, menu.length],
  ["minPrice", 731, menu.length],
  ["priceStep", 25, menu.length],
  ["dishCaps", "tiers", menu.length],
  ["maxDishes", 100, 35],
])("leaves a long menu standing wherever a search for %s is cut short", async (kind, value, least) => {
  const { taken } = await search(MENU, [{ kind, value, wording: "opaque" }]);
  expect(Math.min(...taken.map(({ args }) => args.items.length))).toBeGreaterThanOrEqual(least);
});

it.each([MENU, BASKET])("takes no outage of $name for a rule, whenever it starts and ends", async (tool) => {
  for (const start of range(2, 9))
    for (const length of [1, 2, 3, 5, 8, 13, 21]) {
      const isDown = (count) => count === 1 || (count >= start && count < start + length);
      const after = (count) => (isDown(count) ? { isAccepted: false, reason: "Internal error" } : "ask");
      expect((await search(tool, [], { after })).learned).toEqual({});
    }
});

it("ends with the best list standing under several rules and a passing fault", async () => {
  const rules = fc.uniqueArray(fc.constantFrom(...RULES.filter(({ value }) => value !== 7)), {
    maxLength: 3,
    selector: ({ kind }) => kind,
  });
  await fc.assert(
    fc.asyncProperty(rules, fc.constantFrom(MENU, BASKET), fc.nat(30), async (drawn, tool, faultAt) => {
      const changes = drawn
        .filter((rule) => rule.tool === tool)
        .map(({ kind, value }) => ({ kind, value, wording: "opaque" }));
      const after = (count) => (count === faultAt ? { isAccepted: false, reason: "Internal error" } : "ask");
      const found = await search(tool, changes, { after });
      fc.pre(found.best.length > 0);
      expect(found).toMatchObject({ isSettled: true, held: found.best });
    }),
    { seed: 1, numRuns: 40 },
  );
});

it("learns nothing from the refusals that the end of a phase brings", async () => {
  for (const end of [2, 4, 6, 9]) {
    const after = (count) => (count >= end ? { isAccepted: false, reason: "Wrong phase" } : "ask");
    const found = await search(MENU, [{ kind: "maxPrice", value: 300, wording: "opaque" }], { after });
    expect(found).toMatchObject({ isSettled: false });
    expect(found.learned).toEqual({});
    expect(found.sent.length).toBeLessThan(55);
  }
});

it("keeps every trial within a person's orders", async () => {
  const ordered = combineLimits({ maxPrice: 400 });
  const { sent, learned } = await search(MENU, [{ kind: "priceStep", value: 30 }], { ordered });
  expect(Math.max(...sent.flatMap(({ args }) => args.items.map(({ price }) => price)))).toBe(400);
  expect(learned).not.toEqual({});
});

it("tests each learned limit with calls that only it refuses", () => {
  const changes = [
    ...new Map(RULES.toReversed().map(({ kind, value }) => [kind, { kind, value }])).values(),
  ].filter(({ kind }) => !["minPrice", "maxBid", "unsoldIngredient"].includes(kind));
  const { game, call } = gameAt("closed_bid", { changes });
  const learned = mergeLimits(trueLimits(game));
  for (const change of game.state.changes) {
    const passes = (tests) => tests.every(({ tool, lines }) => !call(tool.name, tool.call(lines).args));
    change.status = "lifted";
    const lifted = withoutLimits(learned, trueLimits(game));
    const found = splitLimits(learned).filter((one) =>
      passes(
        testsOf(one, { limits: combineLimits(withoutLimits(learned, one)), catalog: game.catalog, balance }),
      ),
    );
    expect(found).toEqual([lifted]);
    change.status = "active";
  }
});

it("reads the limits that a schema shows", () => {
  const price = { exclusiveMinimum: 9, maximum: 300, multipleOf: 5 };
  const items = { maxItems: 100, items: { properties: { price } } };
  const listed = [{ name: "save_menu", inputSchema: { properties: { items } } }];
  expect(limitsInSchema(MENU, listed)).toEqual({ minPrice: 10, maxPrice: 300, priceStep: 5, maxDishes: 100 });
  expect(limitsInSchema(BASKET, listed)).toEqual({});
});
