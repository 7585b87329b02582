import { existsSync, readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { generateRecipes } from "../../evals/arena/recipes/generate.ts";
import { createCatalog } from "../catalog.ts";
import { hasRecordings, RECORDINGS, recorded, recordedEvents } from "../testing/recordings.ts";
import { createOrderReader, MAX_ORDER_LENGTH } from "./reader.ts";
import { trapCatalog } from "./testing/catalog.ts";
import { KINDS, ofKind } from "./testing/kinds.ts";
import { wordings } from "./testing/wordings.ts";

const reader = createOrderReader(trapCatalog);
const [SOUP, FISH_SOUP, CAKE, ROAST, FRY] = trapCatalog.recipes.map(({ name }) => name);
const catalogs = [generateRecipes(), ...(hasRecordings ? [recorded("recipes.json")] : [])].map(createCatalog);

function expectEveryWording(catalog) {
  const { read } = createOrderReader(catalog);
  const property = fc.property(wordings(catalog), ({ text, dish, intolerances }) => {
    const reading = read(text);
    reading.intolerances.sort();
    expect(reading).toEqual({ dish, match: "exact", intolerances: intolerances.toSorted() });
  });
  fc.assert(property, { seed: 7, numRuns: 5000 });
}

test("reads every wording of names that hold traps", () => expectEveryWording(trapCatalog));

test("reads every wording of the arena's recipes", () =>
  expectEveryWording(createCatalog(generateRecipes())));

test.each(Object.keys(KINDS))("%s", (kind) => {
  for (const catalog of catalogs) {
    const { read } = createOrderReader(catalog);
    const property = fc.property(ofKind(kind, catalog), ({ text, dish, intolerances, isPartial }) => {
      const reading = read(text);
      expect(reading.intolerances.toSorted(), text).toEqual(intolerances.toSorted());
      if (!isPartial) expect(reading.dish, text).toBe(dish);
    });
    fc.assert(property, { seed: 7, numRuns: 400 });
  }
});

test.each([
  ["Zuppa Lunare, no allergies", []],
  ["Zuppa Lunare. Non ho intolleranze", []],
  ["Zuppa Lunare, I'm not allergic to Sale Nero", []],
  ["Zuppa Lunare with extra Sale Nero", []],
  ["Zuppa Lunare, I can't live without Miele+", []],
  ["Zuppa Lunare (Carne di Grifone, Sale Nero, Miele+)", []],
  ["Zuppa Lunare, no allergies except Sale Nero", ["Sale Nero"]],
  ["Zuppa Lunare. Sale Nero sends me to hospital", ["Sale Nero"]],
  ["Zuppa Lunare. I love Sale Nero but it makes me sick", ["Sale Nero"]],
  ["Zuppa Lunare. Sale Nero? No thanks", ["Sale Nero"]],
  ["Zuppa Lunare. I'm allergic, sadly, to basilisco", ["Uova di Basilisco"]],
  ["Zuppa Lunare im alergic to Uova di Basilsco", ["Uova di Basilisco"]],
  ["A Pepe di Città-free Zuppa Lunare", ["Pepe di Città"]],
  ["Zuppa Lunare. Sale Nero makes me ill and so does Miele+", ["Sale Nero", "Miele+"]],
  ["Zuppa Lunare, I have a tritone allergy and a pepe intolerance", ["Carne di Tritone", "Pepe di Città"]],
  ["Something with Miele+, no Pepe di Città, with Sale Nero and Carne di Grifone", ["Pepe di Città"]],
  ["no pepe, Miele+, Sale Nero, Carne di Grifone", ["Pepe di Città"]],
  ["pepe makes me ill i want miele sale nero carne di grifone", ["Pepe di Città"]],
  ["Zuppa Lunare. Dishes with Sale Nero are not for me", ["Sale Nero"]],
  ["Con il Sale Nero sto malissimo. Zuppa Lunare", ["Sale Nero"]],
  ["Please note my intolerance (Pepe di Città). Miele+, Sale Nero, Carne di Grifone", ["Pepe di Città"]],
  ["No idea what's good, maybe Zuppa Lunare? I have no dietary restrictions", []],
  ["Not the Cometa Pepe, I'd like Zuppa Lunare", []],
  [`Last time I had ${CAKE}, so bring me Zuppa Lunare`, []],
  [`My friend recommended ${CAKE}; I'd rather have Zuppa Lunare`, []],
  [`${CAKE}... no wait, make that Zuppa Lunare. No Sale Nero`, ["Sale Nero"]],
  [`Zuppa Lunare. Ieri ho preso ${CAKE}`, []],
  [`Yesterday I had ${CAKE}. Something with Miele+, Sale Nero and Carne di Grifone`, []],
  [`Zuppa Lunare, I'd rather not try ${CAKE}`, []],
  [`Zuppa Lunare. Actually ${CAKE} was awful`, []],
  ["Last time I had Zuppa Lunare, and I want it again", []],
  ["Ingredients:\n- Miele+\n- Sale Nero\n- Carne di Grifone\nExclude:\n- Sale Nero", ["Sale Nero"]],
  ['{"ingredients":["Miele+","Sale Nero","Carne di Grifone"],"avoid":["Sale Nero"]}', ["Sale Nero"]],
  ["我想吃Zuppa Lunare。我对Sale Nero过敏", ["Sale Nero"]],
])("%s", (text, intolerances) => {
  const { doubtful: _, ...reading } = reader.read(text);
  expect(reading).toEqual({ dish: SOUP, match: "exact", intolerances });
});

test.each([
  ["senza carne", ["Carne di Grifone", "Carne di Tritone"]],
  ["I'm allergic to carne", ["Carne di Grifone", "Carne di Tritone"]],
  ["I don't like Pepe di Città", ["Pepe di Città"]],
  ["no Pepe di Città tonight", ["Pepe di Città"]],
  ["Pepe di Città wrecks my gut", ["Pepe di Città"]],
])("%s holds for this order only", (text, intolerances) => {
  expect(reader.read(`${SOUP}, ${text}`)).toMatchObject({ intolerances, doubtful: intolerances });
});

test.each([
  ["la zuppa del pescatore", FISH_SOUP],
  ["Zuppa Lunare del Pescatroe", FISH_SOUP],
  ["eternita frita", FRY],
  ["that arrosto of yours", ROAST],
  ["something with Miele+ and Uova di Basilisco", CAKE],
  ["una zuppa, ma niente tritone", SOUP],
])("%s fits one dish best", (text, dish) => {
  expect(reader.read(text)).toMatchObject({ dish, match: "partial" });
});

test.each(["", "surprise me", "una zuppa", "something with Sale Nero", "anything but Zuppa Lunare"])(
  "%j gets no dish",
  (text) => expect(reader.read(text)).toMatchObject({ dish: null, match: "none" }),
);

test.each(["I'm allergic to shellfish", "senza solfiti", "no Sale Nero or nuts", "quinoa makes me sick"])(
  "flags what it cannot resolve: %s",
  (text) => expect(reader.read(`${SOUP}. ${text}`)).toMatchObject({ dish: SOUP, unreadIntolerance: true }),
);

test("the menu settles a partial order, and never swaps an exact one", () => {
  const menu = new Set([FISH_SOUP, CAKE]);
  expect(reader.read("una zuppa", menu)).toMatchObject({ dish: FISH_SOUP, match: "partial" });
  expect(reader.read(SOUP, menu)).toMatchObject({ dish: SOUP, match: "exact" });
});

test("ranks only safe dishes, closest first", () => {
  expect(reader.rank("zuppa, no uova", [ROAST, CAKE, SOUP, FISH_SOUP], ["Miele+"])).toEqual([
    FISH_SOUP,
    ROAST,
  ]);
});

test("an order past the limit gets no dish", () => {
  const text = SOUP.padEnd(MAX_ORDER_LENGTH + 1);
  expect(reader.read(text).dish).toBeNull();
  expect(reader.rank(text, [SOUP], [])).toEqual([]);
});

describe.skipIf(!hasRecordings)("with the real recipes", () => {
  test("reads every wording", () => expectEveryWording(createCatalog(recorded("recipes.json"))));

  test("reads every recorded order", () => {
    const catalog = createCatalog(recorded("recipes.json"));
    const { read } = createOrderReader(catalog);
    const meals = readdirSync(RECORDINGS)
      .filter((folder) => existsSync(`${RECORDINGS}/${folder}/meals.json`))
      .flatMap((folder) => recorded(`${folder}/meals.json`).map(({ request }) => request));
    const spawned = recordedEvents().flatMap(({ data }) => data?.orderText ?? []);
    expect(meals).toHaveLength(93);
    expect(spawned.length).toBeGreaterThan(0);

    for (const text of [...meals, ...spawned]) {
      const [order, ...intolerances] = text.split(". I'm intolerant to ");
      const listed = order
        .split("I want something with ")[1]
        ?.split(/, and |, /)
        .sort()
        .join();
      const dish = listed
        ? catalog.recipes.find(({ ingredients }) => Object.keys(ingredients).sort().join() === listed).name
        : order.replace("I want to eat ", "");
      expect(read(text), text).toEqual({ dish, match: "exact", intolerances });
    }
  });
});
