import { mapValues } from "es-toolkit";
import { counted } from "../../game/figures.ts";
import { compareRecipes } from "../../game/recipe-changes.ts";
import type { Stock } from "../../game/stock.ts";
import { printable } from "../../game/text.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { RequestError } from "../../tools/game/request-error.ts";
import type { Dependencies } from "../dependencies.ts";

const MOST_NAMED = 3;

/** For a read that we can do without. */
export function noneIfUnread(error: unknown): never[] {
  if (error instanceof RequestError) return [];
  throw error;
}

/** Reads the recipes anew, and says whether they have changed. If they cannot be read, the old ones stand. */
export async function refreshRecipes({ client, memory }: Dependencies): Promise<boolean> {
  const isFirst = memory.catalog.recipes.length === 0;
  const reading = client.read.recipes({ signal: memory.phaseSignal, retries: isFirst ? Infinity : 1 });
  const recipes = await (isFirst ? reading : reading.catch(noneIfUnread));
  const before = memory.catalog;
  if (recipes.length > 0) memory.setRecipes(recipes);
  return !isFirst && memory.catalog !== before && noteChanges(before, memory);
}

/** Stock that no recipe uses, and that we did not hold before, may be an ingredient under a new name. */
export function hasNewName(inventory: Stock, { catalog, liveState }: GameMemory): boolean {
  return Object.keys(inventory).some(
    (name) => !Object.hasOwn(liveState.stock, name) && !catalog.ingredients.includes(name),
  );
}

function noteChanges(before: GameMemory["catalog"], memory: GameMemory): boolean {
  const { renamed, withdrawn, added, altered } = compareRecipes(before, memory.catalog);
  const some = (names: readonly string[]): string =>
    names.length > MOST_NAMED
      ? counted(names.length, "dish", "dishes")
      : names.map((name) => `"${name}"`).join(", ");
  const changes = [
    ...Object.entries(renamed).map(([old, name]) => `"${old}" is now called "${name}"`),
    ...Object.entries({ withdrawn, added, altered }).flatMap(([what, names]) =>
      names.length > 0 ? `${what}: ${some(names)}` : [],
    ),
  ].join("; ");
  if (!changes) return false;
  followRenames(new Map(Object.entries(renamed)), memory);
  memory.notify({
    kind: "new_recipes",
    subject: printable(`${changes}, turn ${memory.liveState.turn}`),
    text: printable(
      `The server has changed its recipes (${changes}). Opuscoli now plans with the new ones. Check any strategy of yours that names them.`,
    ),
  });
  return true;
}

/** A customer's intolerance and a person's ban are of the ingredient, whatever it is called. */
function followRenames(renamed: ReadonlyMap<string, string>, { tables, limits }: GameMemory): void {
  for (const [old, ingredient] of renamed) {
    const rows = tables.known_intolerances.find({ ingredient: old });
    tables.known_intolerances.putAll(rows.map((row) => ({ ...row, ingredient })));
  }
  const earlier = mapValues(limits.renamed, (name) => renamed.get(name) ?? name);
  limits.set({ renamed: { ...earlier, ...Object.fromEntries(renamed) } });
}
