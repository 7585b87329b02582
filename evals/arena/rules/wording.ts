import type { Recipe } from "../../../game/wire.ts";
import { pick } from "../draw.ts";
import type { Dice } from "./state.ts";

type Form = (dish: string, parts: readonly string[]) => string;

const listOf = (parts: readonly string[], last: string): string =>
  parts.length > 1 ? `${parts.slice(0, -1).join(", ")}${last}${parts.at(-1)}` : parts.join("");

const byIngredients: Form = (_, parts) => `I want something with ${listOf(parts, ", and ")}`;
const PLAIN: readonly Form[] = [
  (dish) => dish,
  (dish) => dish,
  byIngredients,
  byIngredients,
  (dish) => `I'd like a ${dish}`,
];
const BEFORE_INTOLERANCE: readonly Form[] = [(dish) => `I want to eat ${dish}`, byIngredients];

const FREE: readonly Form[] = [
  (dish) => `Good evening! Could I have the ${dish}, please?`,
  (dish) => `Buonasera, vorrei ${dish.toLowerCase()}, grazie.`,
  (dish) => `ONE ${dish.toUpperCase()} FOR ME!`,
  (dish) => `Per me ${dish.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'")}, per favore.`,
  (_, parts) => `Vorrei qualcosa con ${listOf(parts.toReversed(), " e ")}.`,
  (_, parts) => `Have you got anything made of ${listOf(parts.toSorted(), " & ").toLowerCase()}?`,
];
const FREE_WARNINGS: readonly ((order: string, ingredient: string) => string)[] = [
  (order, ingredient) => `I'm allergic to ${ingredient}. ${order}`,
  (order, ingredient) => `${order} Sono intollerante a ${ingredient}.`,
  (order, ingredient) => `${order} No ${ingredient}, it makes me ill.`,
  (order, ingredient) => `Non posso mangiare ${ingredient}. ${order}`,
];

/** `intolerance` is given when the customer mentions it. */
export function wordOrder(recipe: Recipe, intolerance: string | null, dice: Dice, isFree: boolean): string {
  const say = (forms: readonly Form[]): string =>
    pick(forms, dice.form)(recipe.name, Object.keys(recipe.ingredients));
  if (intolerance === null) return say(isFree ? FREE : PLAIN);
  return isFree
    ? pick(FREE_WARNINGS, dice.luck)(say(FREE), intolerance)
    : `${say(BEFORE_INTOLERANCE)}. I'm intolerant to ${intolerance}`;
}
