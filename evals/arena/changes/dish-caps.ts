import { z } from "zod";
import { MAX_PRICE } from "../../../game/rules.ts";
import { totalUnits } from "../../../game/stock.ts";
import type { Recipe } from "../../../game/wire.ts";
import { pick } from "../draw.ts";
import type { Game } from "../rules/state.ts";
import type { Change, ChangeKind } from "./change.ts";
import { wordRefusal } from "./refusals.ts";

const CAPS: Record<string, (recipe: Recipe, game: Game) => number> = {
  prestige: ({ prestige }) => 8 * prestige,
  tiers: ({ prestige }) => (prestige < 50 ? 300 : prestige < 75 ? 550 : 800),
  ingredients: ({ ingredients }) => 100 + 60 * totalUnits(ingredients),
  dish: (recipe, { catalog }) => (recipe === catalog.recipes.at(-1) ? 200 : MAX_PRICE),
};

function capsOf({ value }: Change, game: Game): Record<string, number> {
  const caps = game.catalog.recipes.map(
    (recipe) => [recipe.name, CAPS[String(value)]?.(recipe, game) ?? MAX_PRICE] as const,
  );
  return Object.fromEntries(caps.filter(([, cap]) => cap < MAX_PRICE));
}

export const DISH_CAPS: Record<string, ChangeKind> = {
  dishCaps: {
    meaning:
      "Caps each dish's price by its prestige, by tiers of prestige or by its ingredients, or caps one dish",
    value: z.enum(Object.keys(CAPS)),
    draw: (_, random) => pick(Object.keys(CAPS), random()),
    isRule: true,
    notice: "new_rule",
    limits: (change, game) => ({ dishCaps: capsOf(change, game) }),
    refuse(call, change, game) {
      if (call.name !== "save_menu") return undefined;
      const caps = capsOf(change, game);
      const over = call.args.items.find(({ name, price }) => price > (caps[name] ?? price));
      return over && wordRefusal({ ...change, value: caps[over.name] }, "price", "max");
    },
  },
};
