import { mapKeys } from "es-toolkit";
import { createCatalog } from "../../../game/catalog.ts";
import type { Random } from "../../../game/random.ts";
import type { ToolCall } from "../../../game/tools.ts";
import type { Recipe } from "../../../game/wire.ts";
import { pick } from "../draw.ts";
import type { Game } from "../rules/state.ts";
import type { Change, ChangeKind } from "./change.ts";
import { wordRefusal } from "./refusals.ts";

/** One that a seat lists, where there is one, so that the change is felt. */
function drawRecipe({ catalog, state }: Game, random: Random): Recipe {
  const listed = state.teams
    .flatMap(({ rival, menu }) => (rival === null ? menu : []))
    .flatMap(({ name }) => catalog.byName.get(name) ?? []);
  return pick(listed.length > 0 ? listed : catalog.recipes, random());
}

const aboutDish = {
  isRule: true,
  draw: (game: Game, random: Random) => drawRecipe(game, random).name,
};
const aboutIngredient = {
  isRule: true,
  draw: (game: Game, random: Random) => pick(Object.keys(drawRecipe(game, random).ingredients), random()),
};

function rewrite(game: Game, edit: (recipe: Recipe) => Recipe | []): void {
  game.catalog = createCatalog(game.catalog.recipes.flatMap(edit));
}

function renameIngredient(game: Game, from: string, to: string): void {
  const renamed = (name: string): string => (name === from ? to : name);
  const rekeyed = (units: Record<string, number>): Record<string, number> =>
    mapKeys(units, (_, name) => renamed(name));
  rewrite(game, (recipe) => ({ ...recipe, ingredients: rekeyed(recipe.ingredients) }));
  const { teams, customers, orders, bidRows, entries } = game.state;
  for (const team of teams) {
    team.stock = rekeyed(team.stock);
    team.unclaimed = rekeyed(team.unclaimed);
    team.bids = team.bids.map((line) => ({ ...line, ingredient: renamed(line.ingredient) }));
  }
  for (const row of [...bidRows, ...entries]) Object.assign(row, { ingredient: renamed(row.ingredient) });
  for (const customer of [...customers, ...orders.map((order) => order.customer)])
    Object.assign(customer, { intolerance: renamed(customer.intolerance) });
}

function refuseIf(isBroken: boolean, change: Change): string | undefined {
  return isBroken ? wordRefusal(change, "item", "ban") : undefined;
}

function bidsFor(call: ToolCall, { value }: Change): boolean {
  return call.name === "closed_bid" && call.args.bids.some(({ ingredient }) => ingredient === value);
}

function lists(call: ToolCall, isBanned: (dish: string) => boolean): boolean {
  return call.name === "save_menu" && call.args.items.some(({ name }) => isBanned(name));
}

const banned = {
  notice: "new_rule",
  limits: ({ value }: Change) => ({ bannedIngredients: [String(value)] }),
};

/** Changes to the recipes are for good. The menus that stand keep the old names, which draw nobody. */
export const RECIPE_CHANGES: Record<string, ChangeKind> = {
  renamedIngredient: {
    meaning: "Gives an ingredient a new name",
    ...aboutIngredient,
    notice: "new_recipes",
    strike: (game, { value }) =>
      renameIngredient(game, String(value), `Neo-${[...String(value)].reverse().join("").toLowerCase()}`),
  },
  withdrawnRecipe: {
    meaning: "Takes a dish out of the recipes",
    ...aboutDish,
    notice: "new_recipes",
    strike: (game, { value }) => rewrite(game, (recipe) => (recipe.name === value ? [] : recipe)),
  },
  changedRecipe: {
    meaning: "Makes a dish take two units of each ingredient",
    ...aboutDish,
    notice: "new_recipes",
    strike: (game, { value }) =>
      rewrite(game, (recipe) => {
        const doubled = Object.fromEntries(Object.keys(recipe.ingredients).map((name) => [name, 2]));
        return recipe.name === value ? { ...recipe, ingredients: doubled } : recipe;
      }),
  },
  bannedDish: {
    meaning: "Refuses a menu with a dish that is still among the recipes",
    ...aboutDish,
    notice: "new_rule",
    limits: ({ value }) => ({ bannedDishes: [String(value)] }),
    refuse: (call, change) =>
      refuseIf(
        lists(call, (dish) => dish === change.value),
        change,
      ),
  },
  unsoldIngredient: {
    meaning: "Refuses a basket with an ingredient",
    ...aboutIngredient,
    ...banned,
    refuse: (call, change) => refuseIf(bidsFor(call, change), change),
  },
  bannedIngredient: {
    meaning: "Refuses a basket with an ingredient, and a menu with a dish that needs it",
    ...aboutIngredient,
    ...banned,
    refuse(call, change, { catalog }) {
      const needsIt = (dish: string): boolean =>
        Object.hasOwn(catalog.byName.get(dish)?.ingredients ?? {}, String(change.value));
      return refuseIf(bidsFor(call, change) || lists(call, needsIt), change);
    },
  },
};
