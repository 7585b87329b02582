import { distance } from "fastest-levenshtein";
import type { Catalog } from "../catalog.ts";
import type { Recipe } from "../wire.ts";
import { isCue, isWording } from "./cues.ts";
import { createGlossary, type Glossary } from "./everyday.ts";
import { isFiller, wordsOf } from "./words.ts";

/** A node in the trie of names, word by word. */
export interface Phrase {
  readonly next: Map<string, Phrase>;
  readonly dishes: Recipe[];
  readonly ingredients: string[];
  /** The ingredients whose name this is only a part of. */
  readonly partOf: string[];
}

export interface Lexicon {
  readonly root: Phrase;
  /** The telling words in each dish's name. */
  readonly nameWords: ReadonlyMap<string, ReadonlySet<string>>;
  readonly vocabulary: ReadonlySet<string>;
  readonly glossary: Glossary;
  /** The recipe with just these ingredients. */
  recipeOf(ingredients: readonly string[]): Recipe | undefined;
  /** The catalog's word, or else the everyday word, of which this is a misspelling. */
  respell(word: string): string | undefined;
  isUnknown(word: string): boolean;
}

const SHORTEST_RESPELT = 5;
/** A shorter everyday word is one slip from too many others: "better" is no misspelt "butter". */
const SHORTEST_EVERYDAY_TARGET = 7;

const newPhrase = (): Phrase => ({ next: new Map(), dishes: [], ingredients: [], partOf: [] });
const keyOf = (ingredients: readonly string[]): string => [...new Set(ingredients)].sort().join("\n");

export function createLexicon(catalog: Catalog): Lexicon {
  const root = newPhrase();
  const vocabulary = new Set<string>();
  const nameWords = new Map<string, ReadonlySet<string>>();

  function add(words: readonly string[]): Phrase {
    let phrase = root;
    for (const word of words) {
      if (!isFiller(word)) vocabulary.add(word);
      const next = phrase.next.get(word) ?? newPhrase();
      phrase.next.set(word, next);
      phrase = next;
    }
    return phrase;
  }

  for (const recipe of catalog.recipes) {
    const words = wordsOf(recipe.name);
    for (const spelling of spellingsOf(recipe.name)) add(spelling).dishes.push(recipe);
    nameWords.set(recipe.name, new Set(words.filter((word) => !isFiller(word))));
  }
  for (const ingredient of catalog.ingredients) {
    const words = wordsOf(ingredient);
    for (const spelling of spellingsOf(ingredient)) add(spelling).ingredients.push(ingredient);
    for (const part of partsOf(words)) add(part).partOf.push(ingredient);
  }
  const bySet = new Map(catalog.recipes.map((recipe) => [keyOf(Object.keys(recipe.ingredients)), recipe]));
  const glossary = createGlossary(catalog.ingredients);
  const everydayTargets = [...glossary].flatMap(([word, { kind }]) =>
    kind !== "qualifier" && word.length >= SHORTEST_EVERYDAY_TARGET ? word : [],
  );

  return {
    root,
    glossary,
    nameWords,
    vocabulary,
    recipeOf: (ingredients) => bySet.get(keyOf(ingredients)),
    isUnknown: (word) =>
      word.length >= SHORTEST_RESPELT &&
      !vocabulary.has(word) &&
      !glossary.has(word) &&
      !isFiller(word) &&
      !isWording(word),
    respell: (word) =>
      nearest(word, vocabulary, word.length < 8 ? 1 : 2) ?? nearest(word, everydayTargets, 1),
  };
}

/** An accent typed as an apostrophe splits a word in two, unless it is on the last letter. */
function spellingsOf(name: string): string[][] {
  const [plain, typed] = [wordsOf(name), wordsOf(name.normalize("NFD").replace(/\p{M}/gu, "'"))];
  return typed.length === plain.length ? [plain] : [plain, typed];
}

/** "Carne di Balena spaziale" is also "Balena", "Carne di Balena" and "carne balena spaziale". */
function partsOf(words: readonly string[]): string[][] {
  const telling = words.flatMap((word, index) => (isFiller(word) || isCue(word) ? [] : [index]));
  return telling.flatMap((first) =>
    telling
      .filter((last) => last >= first)
      .map((last) => words.slice(first, last + 1))
      .flatMap((part) => [part, part.filter((word) => !isFiller(word))]),
  );
}

function nearest(word: string, vocabulary: Iterable<string>, mostSlips: number): string | undefined {
  let best: string | undefined;
  let limit = mostSlips;
  const letters = [...word].sort().join("");
  for (const known of vocabulary) {
    if (Math.abs(known.length - word.length) > limit) continue;
    const edits = distance(word, known);
    // Two swapped letters are one slip of the hand.
    const slips = edits === 2 && [...known].sort().join("") === letters ? 1 : edits;
    if (slips === 1) return known;
    if (slips <= limit) [best, limit] = [known, slips - 1];
  }
  return best;
}
