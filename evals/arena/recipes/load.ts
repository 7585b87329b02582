import { z } from "zod";
import { Recipe } from "../../../game/wire.ts";
import { readJson } from "../../files.ts";

const MAX_MB = 16;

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
  return readJson(path, Recipes, MAX_MB);
}
