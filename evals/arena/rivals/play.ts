import { totalUnits } from "../../../game/stock.ts";
import type { MenuItem } from "../../../game/tools.ts";
import { legalPrice } from "../../../strategy/menu.ts";
import { sample } from "../draw.ts";
import type { Game, House } from "../rules/state.ts";
import { randomFor, rivalsOf, schedule } from "../rules/table.ts";
import { basketFor, championBids, championMenu, needsOf } from "./champion.ts";
import { type Style, styleOf } from "./styles.ts";

/** As in the recordings, most menus stand from one turn to the next. */
const MENU_CHANGES = 0.15;

function styleIn({ state }: Game, rival: number): Style {
  const style = styleOf(rival);
  const small = state.setup.world.smallRivals;
  if (!small) return style;
  // The champion's policy came later, so it too lists a few dishes.
  const dishes = Math.min(style.dishes, small.dishes);
  const units = (style.units * dishes) / Math.max(1, style.dishes);
  return { ...style, isChampion: false, dishes, units, presence: style.presence * small.presence };
}

function playingRivals(game: Game): { house: House; rival: number; style: Style }[] {
  const random = randomFor(game, "presence");
  return game.state.houses.flatMap((house) => {
    if (house.rival === null || house.reacts) return [];
    const style = styleIn(game, house.rival);
    return random() < style.presence ? [{ house, rival: house.rival, style }] : [];
  });
}

function drawMenu(game: Game, rival: number, style: Style): MenuItem[] {
  const random = randomFor(game, "menu", rival);
  const level = style.meanPrice * (0.85 + 0.3 * random());
  return sample(game.catalog.recipes, style.dishes, random).map(({ name, prestige }) => ({
    name,
    price: legalPrice(level * (0.5 + prestige / 124)),
  }));
}

export function bidForRivals(game: Game): void {
  for (const { house, rival, style } of playingRivals(game)) {
    const random = randomFor(game, "rival", rival);
    if (style.isChampion) {
      house.bids = championBids(game.catalog, house.balance, random);
      continue;
    }
    if (random() < MENU_CHANGES || house.menu.length === 0) house.menu = drawMenu(game, rival, style);
    const needs = needsOf(house.menu.flatMap(({ name }) => game.catalog.byName.get(name) ?? []));
    const bid = Math.max(1, Math.round(style.bid * (0.7 + 0.6 * random())));
    house.bids = basketFor(needs, style.units / totalUnits(needs), bid, house.balance);
  }
}

/** Only the champion checks its menu against its stock. */
export function openRivals(game: Game): void {
  for (const house of game.state.houses) if (house.rival !== null) house.isOpen = false;
  for (const { house, style } of playingRivals(game)) {
    if (style.isChampion) house.menu = championMenu(game.catalog, house.stock);
    house.isOpen = true;
  }
}

/** Some rivals shut while the crowd is still coming, and the rest of it goes to whoever is open. */
export function planShutting(game: Game, serviceMs: number): void {
  const { shutting = 0 } = game.state.setup.world;
  const random = randomFor(game, "shutting");
  for (const { id } of rivalsOf(game)) {
    const [chance, when] = [random(), random()];
    if (chance < shutting) schedule(game, (when * serviceMs) / 2, { kind: "shutting", restaurantId: id });
  }
}
