import { sumBy } from "es-toolkit";
import type { Recipe } from "../wire.ts";
import type { Lexicon } from "./lexicon.ts";
import type { Stances } from "./stance.ts";
import { isFiller } from "./words.ts";

/** One thing that the customer asked for: a word of a dish's name, or an ingredient. */
export interface Clue {
  readonly words: readonly string[];
  readonly ingredients: readonly string[];
  readonly isShort: boolean;
}

export interface Scored {
  readonly recipe: Recipe;
  readonly score: number;
}

/** For a clue found in the less likely place: a whole ingredient in a name, or a short one in a recipe. */
const ELSEWHERE = 0.75;
/** The lead that makes a dish the clear best, and what a name earns for being there in full. */
const LEAD = 0.5;
const LEAST_SHARE_OF_CLUES = 0.6;

export function cluesOf(
  tokens: readonly string[],
  { wished, avoided, refused }: Stances,
  lexicon: Lexicon,
): Clue[] {
  const rest = [...tokens];
  for (const { start, end } of [...wished, ...avoided, ...refused]) rest.fill("", start, end);
  const clues = [
    ...wished.map(({ start, end, ingredients, isShort }) => ({
      words: tokens.slice(start, end).filter((word) => !isFiller(word)),
      ingredients,
      isShort,
    })),
    ...rest
      .filter((word) => lexicon.vocabulary.has(word))
      .map((word) => ({ words: [word], ingredients: [], isShort: true })),
  ];
  return [...new Map(clues.map((clue) => [clue.words.join(" "), clue])).values()];
}

/** Closest first. A clue is worth up to 1, and the share of the dish that the clues cover breaks ties. */
export function scoreAll(recipes: readonly Recipe[], clues: readonly Clue[], lexicon: Lexicon): Scored[] {
  const said = new Set(clues.flatMap(({ words }) => words));
  const scored = recipes.map((recipe) => {
    const name = lexicon.nameWords.get(recipe.name) ?? new Set();
    const found = sumBy(clues, ({ words, ingredients, isShort }) => {
      const inName = words.every((word) => name.has(word));
      const inRecipe = ingredients.some((ingredient) => Object.hasOwn(recipe.ingredients, ingredient));
      if (isShort ? inName : inRecipe) return 1;
      return inName || inRecipe ? ELSEWHERE : 0;
    });
    const named = [...name].filter((word) => said.has(word)).length / Math.max(name.size, 1);
    const covered = named + found / Object.keys(recipe.ingredients).length;
    return { recipe, score: found + (named === 1 ? LEAD : 0) + covered / 100 };
  });
  return scored.sort((a, b) => b.score - a.score);
}

export function clearBest([best, second]: readonly Scored[], clues: readonly Clue[]): Recipe | undefined {
  if (!best || clues.length === 0 || best.score < LEAST_SHARE_OF_CLUES * clues.length) return undefined;
  return best.score - (second?.score ?? 0) >= LEAD - 0.05 ? best.recipe : undefined;
}

/** Where the best dish meets every one of several clues, a dish that meets fewer is not what was asked for. */
export function plausible(scored: readonly Scored[], clues: readonly Clue[]): readonly Scored[] {
  const least = ELSEWHERE * clues.length;
  const best = scored[0]?.score ?? 0;
  return clues.length > 1 && best >= least
    ? scored.filter(({ score }) => score > best - ELSEWHERE + 0.05)
    : scored;
}
