import { randomInt, randomNormal } from "d3-random";
import { clamp, sum } from "es-toolkit";
import { type Random, seededRandom } from "../../../game/random.ts";
import type { Recipe } from "../../../game/wire.ts";
import { indexAt, pick, sample } from "../draw.ts";
import { COURSES, INGREDIENTS, PLACES, SEQUELS, STYLES } from "./words.ts";

const REAL_COUNT = 287;
/** Of 5 to 11 ingredients, for a mean of 6.9. */
const SIZE_SHARES = [0.2, 0.24, 0.23, 0.18, 0.09, 0.04, 0.02];
// These give the real catalog's 10 names inside longer ones, and 12 that hold an ingredient's name.
const SEQUEL_EVERY = 28;
const INGREDIENT_EVERY = 24;

function drawIngredients(pantry: readonly string[], random: Random): string[] {
  const size = 5 + Math.max(0, indexAt(SIZE_SHARES, random()));
  const weights = pantry.map((_, rank) => 1 + (3.5 * rank) / pantry.length);
  const chosen = new Set<string>();
  while (chosen.size < size) chosen.add(pantry[indexAt(weights, random() * sum(weights))] as string);
  return [...chosen];
}

function drawName(earlier: readonly Recipe[], ingredients: readonly string[], random: Random): string {
  const position = earlier.length + 1;
  const sequelTo = position % SEQUEL_EVERY === 0 ? earlier.at(-SEQUEL_EVERY / 2) : undefined;
  if (sequelTo) return sequelTo.name + pick(SEQUELS, random());
  const title = `${pick(COURSES, random())} ${pick(STYLES, random())}`;
  // Large catalogs outgrow the words, so their later names are numbered.
  const edition = position > 1000 ? ` n. ${position}` : "";
  if (position % INGREDIENT_EVERY === 1) return `${title} con ${pick(ingredients, random())}${edition}`;
  return `${title} ${pick(PLACES, random())}${edition}`;
}

/** Invented recipes with the statistics and the name traps of the real ones. */
export function generateRecipes(count = REAL_COUNT, seed: number | string = 1): Recipe[] {
  const random = seededRandom(seed, "recipes");
  const pantry = sample(INGREDIENTS, INGREDIENTS.length, random);
  const prestige = randomNormal.source(random)(62, 16);
  const cookingMs = randomInt.source(random)(3000, 15_001);
  const recipes: Recipe[] = [];
  const taken = new Set<string>();
  while (recipes.length < count) {
    const ingredients = drawIngredients(pantry, random);
    const name = drawName(recipes, ingredients, random);
    const set = ingredients.toSorted().join("|");
    if (taken.has(name) || taken.has(set)) continue;
    taken.add(name).add(set);
    recipes.push({
      name,
      preparationTimeMs: cookingMs(),
      ingredients: Object.fromEntries(ingredients.map((ingredient) => [ingredient, 1])),
      prestige: clamp(Math.round(prestige()), 23, 100),
    });
  }
  return recipes;
}
