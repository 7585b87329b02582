import { intersection, union } from "es-toolkit";
import { EXCLUDES_NEXT, MEDICAL } from "./cues.ts";
import { DIETS, FOODS, QUALIFIERS } from "./glossary.ts";
import type { Mention } from "./mentions.ts";
import { wordsOf } from "./words.ts";

export type EverydayKind = "food" | "qualifier" | "diet";

/** Each everyday word, with the ingredients of one catalog that it stands for. There may be none. */
export type Glossary = ReadonlyMap<string, { kind: EverydayKind; ingredients: readonly string[] }>;

/** A warning is looked for this many words either side of a qualifier. */
const REACH = 12;
const LINKS = /^(?:|s|of|of the|from|from the)$/;
const DISOWNS = /\b(?:not|no|non|never|ex|former|used to be)(?: (?:a|an|sono|really|even))?$/;

export function createGlossary(ingredients: readonly string[]): Glossary {
  const names = ingredients.map((name) => ({ name, words: wordsOf(name).join(" ") }));
  const entriesOf = (table: string, kind: EverydayKind) =>
    table
      .trim()
      .split("\n")
      .flatMap((line) => {
        const [said = [], meant = []] = line.split(":").map((side) => side.trim().split(" "));
        const pattern = new RegExp(`\\b(?:${meant.join("|").replaceAll("*", "\\w*")})\\b`);
        const entry = {
          kind,
          ingredients: names.filter(({ words }) => pattern.test(words)).map(({ name }) => name),
        };
        return said.flatMap((word) => [word, pluralOf(word)]).map((word) => [word, entry] as const);
      });
  return new Map([
    ...entriesOf(QUALIFIERS, "qualifier"),
    ...entriesOf(FOODS, "food"),
    ...entriesOf(DIETS, "diet"),
  ]);
}

function pluralOf(word: string): string {
  if (/(?:[sx]|[cs]h|ato|echo)$/.test(word)) return `${word}es`;
  return `${word.replace(/(?<=[^aeiou])y$/, "ie").replace(/(?<=a)f$/, "ve")}s`;
}

/** The catalog's own names, and the everyday words that lie between them, in the order of the text. */
export function addEverydayWords(
  tokens: readonly string[],
  names: readonly Mention[],
  glossary: Glossary,
): Mention[] {
  const nameAt = new Map(names.map((name) => [name.start, name]));
  const mentions: Mention[] = [];
  for (let start = 0; start < tokens.length; ) {
    const mention = nameAt.get(start) ?? everydayAt(tokens, start, glossary);
    start = mention?.end ?? start + 1;
    if (!mention) continue;
    const last = mentions.at(-1);
    const joined = last && LINKS.test(tokens.slice(last.end, mention.start).join(" ")) && join(last, mention);
    if (joined) mentions.pop();
    mentions.push(joined || mention);
  }
  return mentions.filter((mention) => isMeant(tokens, mention));
}

function everydayAt(tokens: readonly string[], start: number, glossary: Glossary): Mention | undefined {
  const [word = "", next = ""] = tokens.slice(start, start + 2);
  // "Sea food" and "shell fish" are also written apart.
  const compound = next && glossary.get(word + next);
  const isCompound = compound && compound.kind === "food" && next !== "s";
  const entry = isCompound ? compound : glossary.get(word);
  // In "X leaves me ill", it is a verb.
  if (!entry || (entry.kind === "qualifier" && /^(?:me|my)$/.test(next))) return undefined;
  const { kind: everyday, ingredients } = entry;
  return { start, end: start + (isCompound ? 2 : 1), dishes: [], ingredients, isShort: true, everyday };
}

/** "Dragon meat" is one kind of meat, "cow's milk" is milk, and "rice flour" is both rice and flour. */
function join(first: Mention, second: Mention): Mention | undefined {
  const pair = [first, second];
  if (pair.some(({ isShort, everyday }) => !isShort || everyday === "diet")) return undefined;
  if (pair.every(({ everyday }) => !everyday)) return undefined;
  const foods = pair.filter(({ everyday }) => everyday === "food");
  const shared = foods.length < 2 ? intersection(first.ingredients, second.ingredients) : [];
  const [one, other] = pair.filter(({ everyday }) => everyday !== "qualifier");
  const either = one ? union(one.ingredients, other?.ingredients ?? []) : second.ingredients;
  const everyday = one || shared.length > 0 ? "food" : "qualifier";
  return { ...first, end: second.end, ingredients: shared.length > 0 ? shared : either, everyday };
}

function isMeant(tokens: readonly string[], { start, end, everyday }: Mention): boolean {
  if (everyday !== "diet" && everyday !== "qualifier") return true;
  const before =
    tokens
      .slice(Math.max(0, start - REACH), start)
      .join(" ")
      .split(".")
      .at(-1)
      ?.trim() ?? "";
  if (everyday === "diet") return !DISOWNS.test(before);
  const [after = ""] = tokens
    .slice(end, end + REACH)
    .join(" ")
    .split(".");
  return MEDICAL.test(`${before} ${after}`) || EXCLUDES_NEXT.test(before) || /^free\b/.test(after);
}
