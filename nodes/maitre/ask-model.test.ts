import { expect, onTestFinished, test } from "vitest";
import { createOrderReader } from "../../game/orders/reader.ts";
import { trapCatalog as catalog } from "../../game/orders/testing/catalog.ts";
import { createModel } from "../../tools/model/client.ts";
import { startFakeEndpoint } from "../../tools/model/testing/fake-endpoint.ts";
import { askModelForDish } from "./ask-model.ts";

const [SOUP, FISH_SOUP, CAKE] = catalog.recipes.map(({ name }) => name);
const unreadOrder = {
  catalog,
  reader: createOrderReader(catalog),
  text: "una zuppa dolce",
  candidates: [CAKE, SOUP, FISH_SOUP],
  intolerances: [],
  turn: 1,
  signal: new AbortController().signal,
};

async function modelThat(script) {
  const { url, close } = await startFakeEndpoint(script);
  onTestFinished(close);
  return createModel({ baseUrl: url, large: "l", small: "s", tokensPerTurn: 30_000, onCall() {} });
}

const picks = (dish, intolerances) => (request) => ({
  dish: request.data.dishes.find(({ name }) => name === dish).index,
  intolerances: intolerances.map((name) => catalog.ingredients.indexOf(name)),
});

test("takes the model's pick", async () => {
  const model = await modelThat(picks(CAKE, []));
  expect(await askModelForDish({ ...unreadOrder, model })).toEqual({ dish: CAKE, intolerances: [] });
});

test("overrules a pick that holds the intolerance which the model itself found", async () => {
  const model = await modelThat(picks(CAKE, ["Miele+"]));
  expect(await askModelForDish({ ...unreadOrder, model })).toEqual({
    dish: FISH_SOUP,
    intolerances: ["Miele+"],
  });
});

test("takes the closest safe dish with no model, or with a pick off the list", async () => {
  for (const model of [undefined, await modelThat(() => ({ dish: 99 }))]) {
    const { dish } = await askModelForDish({
      ...unreadOrder,
      model,
      intolerances: ["Miele+"],
      deadlineMs: 500,
    });
    expect(dish).toBe(FISH_SOUP);
  }
});

test("gives no dish when none is safe", async () => {
  const { dish } = await askModelForDish({
    ...unreadOrder,
    model: undefined,
    intolerances: ["Miele+", "Sale Nero"],
  });
  expect(dish).toBeNull();
});

test.each([
  ["whatever bees make", null, ["Miele+"]],
  ["xq zzt", SOUP, []],
  ["", SOUP, []],
])(
  "an intolerance counts only if the model's quote, %j, is from the order",
  async (warning, dish, intolerances) => {
    const model = await modelThat((request) => ({ ...picks(SOUP, ["Miele+"])(request), warning }));
    const text = `${SOUP}. I'm allergic to whatever bees make`;
    expect(await askModelForDish({ ...unreadOrder, model, text, candidates: [SOUP] })).toEqual({
      dish,
      intolerances,
    });
  },
);

test("the model is not offered a dish that lacks what the order asks for", async () => {
  const offered = [];
  const model = await modelThat(
    ({ data }) => offered.push(...data.dishes.map(({ name }) => name)) && { dish: 0 },
  );
  const candidates = [...catalog.byName.keys()];
  await askModelForDish({
    ...unreadOrder,
    model,
    text: "something with Sale Nero and Carne di Grifone",
    candidates,
  });
  expect(offered).toEqual(["Arrosto con Sale Nero, Fatto Male", SOUP]);
});
