import { readFileSync, statSync } from "node:fs";
import { z } from "zod";
import { messageOf, UserError } from "../../../game/errors.ts";
import { Recipe } from "../../../game/wire.ts";

const MAX_BYTES = 16 * 2 ** 20;

const Recipes = z
  .array(Recipe.refine(({ ingredients }) => Object.keys(ingredients).length > 0, "It has no ingredients"))
  .min(1, "It holds no recipe")
  .superRefine((recipes, context) => {
    const names = new Set<string>();
    for (const [index, { name }] of recipes.entries()) {
      if (names.has(name))
        context.addIssue({ code: "custom", path: [index], message: `"${name}" is repeated` });
      names.add(name);
    }
  });

function readRecipes(path: string): Recipe[] {
  if (statSync(path).size > MAX_BYTES) throw new Error("It is larger than 16 MB");
  // TextDecoder drops a byte order mark.
  const { data, error } = Recipes.safeParse(
    JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path))),
  );
  if (data) return data;
  const [index, ...field] = error.issues[0]?.path ?? [];
  const place = index === undefined ? "" : `${[`Recipe ${Number(index) + 1}`, ...field].join(", ")}: `;
  throw new Error(`${place}${error.issues[0]?.message}`);
}

/** Reads a saved reply of `GET /recipes`. */
export function loadRecipes(path: string): Recipe[] {
  try {
    return readRecipes(path);
  } catch (error) {
    throw new UserError(
      `Cannot load recipes from ${path}: ${messageOf(error)}. Give a UTF-8 JSON file in the shape of GET /recipes.`,
    );
  }
}
