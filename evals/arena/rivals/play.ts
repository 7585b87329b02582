import { totalUnits } from "../../../game/stock.ts";
import type { MenuItem } from "../../../game/tools.ts";
import { legalPrice } from "../../../strategy/menu.ts";
import { sample } from "../draw.ts";
import type { Game, Team } from "../rules/state.ts";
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

function playingRivals(game: Game): { team: Team; rival: number; style: Style }[] {
  const random = randomFor(game, "presence");
  return game.state.teams.flatMap((team) => {
    if (team.rival === null || team.reacts) return [];
    const style = styleIn(game, team.rival);
    return random() < style.presence ? [{ team, rival: team.rival, style }] : [];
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
  for (const { team, rival, style } of playingRivals(game)) {
    const random = randomFor(game, "rival", rival);
    if (style.isChampion) {
      team.bids = championBids(game.catalog, team.balance, random);
      continue;
    }
    if (random() < MENU_CHANGES || team.menu.length === 0) team.menu = drawMenu(game, rival, style);
    const needs = needsOf(team.menu.flatMap(({ name }) => game.catalog.byName.get(name) ?? []));
    const bid = Math.max(1, Math.round(style.bid * (0.7 + 0.6 * random())));
    team.bids = basketFor(needs, style.units / totalUnits(needs), bid, team.balance);
  }
}

/** Only the champion checks its menu against its stock. */
export function openRivals(game: Game): void {
  for (const team of game.state.teams) if (team.rival !== null) team.isOpen = false;
  for (const { team, style } of playingRivals(game)) {
    if (style.isChampion) team.menu = championMenu(game.catalog, team.stock);
    team.isOpen = true;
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
