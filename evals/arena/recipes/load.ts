import { statSync } from "node:fs";
import { attempt } from "es-toolkit";
import { z } from "zod";
import { UserError } from "../../../game/errors.ts";
import { Recipe } from "../../../game/wire.ts";
import { readJson } from "../../files.ts";

const MAX_BYTES = 16 * 2 ** 20;

const Recipes = z
  .array(
    Recipe.refine(({ ingredients }) => Object.keys(ingredients).length > 0, "has no ingredients"),
    "is not a list of recipes, as GET /recipes gives",
  )
  .min(1, "holds no recipe")
  .superRefine((recipes, context) => {
    const names = new Set<string>();
    for (const [index, { name }] of recipes.entries()) {
      if (names.has(name))
        context.addIssue({ code: "custom", path: [index], message: `"${name}" is repeated` });
      names.add(name);
    }
  });

/** Reads a saved reply of `GET /recipes`. */
export function loadRecipes(path: string): Recipe[] {
  const [, stats] = attempt(() => statSync(path));
  if (stats && stats.size > MAX_BYTES)
    throw new UserError(`${path} is larger than 16 MB. Give a saved reply of GET /recipes.`);
  return readJson(path, Recipes);
}
