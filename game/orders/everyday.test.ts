import { describe, expect, test } from "vitest";
import { generateRecipes } from "../../evals/arena/recipes/generate.ts";
import { createCatalog } from "../catalog.ts";
import { hasRecordings, recorded } from "../testing/recordings.ts";
import { createGlossary } from "./everyday.ts";
import { createOrderReader } from "./reader.ts";

const recipe = (name, ...names) => {
  return {
    name,
    prestige: 50,
    preparationTimeMs: 3000,
    ingredients: Object.fromEntries(names.map((one) => [one, 1])),
  };
};
const [MILK, EGGS, DRAGON, COW, FISH] = [
  "Latte+",
  "Uova di Grifone",
  "Carne di Drago Blu",
  "Carne di Mucca Alata",
  "Sashimi di Luna",
];
const [BREAD, FLOUR, DUST, LETTUCE] = [
  "Pane di Marte",
  "Farina di Giove",
  "Polvere di Stelle Nane",
  "Lattuga Blu",
];
const { read } = createOrderReader(
  createCatalog([
    recipe("Sonata Boreale", MILK, EGGS, DRAGON, DUST),
    recipe("Fuga Polare", COW, FISH, BREAD, FLOUR, LETTUCE),
  ]),
);
const ruledOut = (text) => read(text).intolerances.toSorted();

const WARNINGS =
  `I am intolerant to # | I'm # intolerant | I have a # allergy | no # | #-free please | I can't have #
  | # makes me ill | hold the # | # gives me the runs | nothing with # in it | I don't do # | I'm off # these days
  | my doctor says no # | # and I don't get along | Does it contain #? I'm allergic | I'm allergic to kiwis, #
  | I'm allergic to nuts, # and soy | I react badly to # | keep # away from me | I can't digest # products
  | please make sure there is no # | allergy: # | I must avoid all kinds of # | severe #-allergy | I can't stand #
  | I never touch # | # is a no-no | I'm on a #-free diet | sono intollerante al # | anything containing # is out`.split(
    /\s*\|\s*/,
  );

test.each([
  ["milk", [MILK]],
  ["LACTOSE", [MILK]],
  ["dairy", [MILK]],
  ["cow's milk", [MILK]],
  ["milk powder", [MILK]],
  ["lactos", [MILK]],
  ["eggs", [EGGS]],
  ["gluten", [FLOUR, BREAD]],
  ["sea food", [FISH]],
  ["meat", [DRAGON, COW]],
  ["dragon meat", [DRAGON]],
  ["beef", [COW]],
  ["star dust", [DUST]],
  ["eggs or fish", [FISH, EGGS]],
])("%s rules out its ingredients, however the warning is put", (word, intolerances) => {
  for (const warning of WARNINGS.map((form) => form.replace("#", word))) {
    for (const order of [
      "I want to eat Sonata Boreale",
      `Something with ${MILK}, ${EGGS}, ${DRAGON} and ${DUST}`,
    ]) {
      for (const text of [`${order}. ${warning}`, `${warning}. ${order}`]) {
        expect.soft(ruledOut(text), text).toEqual(intolerances);
        expect.soft(read(text).dish, text).toBe("Sonata Boreale");
      }
    }
  }
});

test.each([
  ["I'm vegetarian", [DRAGON, COW, FISH]],
  ["as a vegan, I must be careful", [DRAGON, COW, MILK, FISH, EGGS]],
  ["I have coeliac disease", [FLOUR, BREAD]],
  ["I'm allergic to dragons", [DRAGON]],
  ["I'm allergic to eggs, milk is fine", [EGGS]],
  [`${EGGS} leaves me sick`, [EGGS]],
  ["I'm not a vegetarian", []],
  ["I love milk", []],
  ["with extra eggs", []],
  ["I'm not lactose intolerant", []],
  ["I don't have a milk allergy", []],
  ["I'm not allergic to eggs", []],
  ["and a glass of milk, please", []],
  ["I have not eaten since I left the stars", []],
  ["I could eat a dragon", []],
  ["I crossed the Milky Way for it, no matter the price", []],
  ["I'm a milk lover", []],
  ["the sooner the better", []],
])("%s", (remark, intolerances) => expect(ruledOut(`Sonata Boreale. ${remark}`)).toEqual(intolerances));

test("an allergy to a whole kind is remembered, and a taste is not", () => {
  expect(read("Sonata Boreale. I'm allergic to gluten").doubtful).toBeUndefined();
  expect(read("Sonata Boreale. I don't like milk").doubtful).toEqual([MILK]);
});

test("everyday words also ask for a dish", () => {
  expect(read("something with fish and bread, no milk")).toMatchObject({
    dish: "Fuga Polare",
    intolerances: [MILK],
  });
});

function withoutAWord({ ingredients }) {
  const known = [...createGlossary(ingredients).values()].flatMap((entry) => entry.ingredients);
  return ingredients.filter((name) => !known.includes(name));
}

test("each of the arena's ingredients has an everyday word", () => {
  expect(withoutAWord(createCatalog(generateRecipes()))).toEqual([]);
});

describe.skipIf(!hasRecordings)("with the real recipes", () => {
  test("each ingredient has an everyday word, but for one whose name is English already", () => {
    expect(withoutAWord(createCatalog(recorded("recipes.json")))).toEqual(["Plasma Vitale"]);
  });
});
