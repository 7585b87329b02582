import recipes from "../../../evals/orders/sample-recipes.json" with { type: "json" };
import { createCatalog } from "../../catalog.ts";

/** Invented recipes that hold every trap of the real names. */
export const trapCatalog = createCatalog(recipes);
