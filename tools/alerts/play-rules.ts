import { uniq } from "es-toolkit";
import { counted, figure, listed, ordinal } from "../../game/figures.ts";
import { canCook, shortfall, totalUnits } from "../../game/stock.ts";
import { basketUnits } from "../../game/tools.ts";
import { limitsAt } from "../../memory/limits.ts";
import type { Ledger } from "../../memory/tables/operating.ts";
import { SERIOUS_SHARE, sharesLost } from "../explain/shares-lost.ts";
import type { Alert, WatchedGame } from "./alert.ts";

/** The share of the menu that must be off before stock counts as running out. */
const SOLD_OUT = 0.1;

export function closedInService({ liveState: { phase, isOpen, menu } }: WatchedGame): Alert[] {
  if (phase !== "serving" || (isOpen && menu.length > 0)) return [];
  const detail = "No customer can come until the next turn.";
  return [{ id: "closed_in_service", level: "critical", title: "Closed in service", detail }];
}

/** It lasts until an auction goes well, so that a run of bad ones is one alert. */
export function lostAuction(game: WatchedGame): Alert[] {
  const ledger = lastAuction(game);
  if (!ledger) return [];
  const { turnId, plan, bids, won } = ledger;
  const units = totalUnits(won ?? {});
  if (!bids && units === 0) {
    if (limitsAt(game.tables, turnId).orders.limits.isBiddingPaused) return [];
    const detail = `The auction of turn ${turnId} closed without our basket.`;
    return [{ id: "no_bids", level: "critical", title: "No bids were placed", detail }];
  }
  const share = sharesLost(ledger).auction;
  if (!bids || share < SERIOUS_SHARE) return [];
  const detail = `In turn ${turnId} we won ${figure(units)} of ${counted(totalUnits(basketUnits(bids)), "unit")}, which costs about ${figure(100 * share)}% of a planned profit of ${figure(plan.expected.profit.mid)}.`;
  return [{ id: "lost_auction", level: "critical", title: "We lost the auction", detail }];
}

/** This turn's once its result is known, which is when the menu has been fitted to it. */
function lastAuction({ tables, ledger, liveState: { turn, phase } }: WatchedGame): Ledger | undefined {
  if (ledger?.finalPlan || (ledger?.won && phase !== "waiting")) return ledger;
  const turnId = tables.turn_books.distinct("turnId").findLast((id) => id !== turn);
  return turnId === undefined ? undefined : tables.turn_books.find({ turnId })[0];
}

export function stockRunningOut({ liveState, catalog, ledger }: WatchedGame): Alert[] {
  const { phase, isOpen, menu, stock } = liveState;
  if (phase !== "serving" || !isOpen || !ledger?.won) return [];
  const onMenu = new Set(menu.map(({ name }) => name));
  const off = catalog.recipes.filter((recipe) => onMenu.has(recipe.name) && !canCook(recipe, stock));
  if (off.length === 0 || off.length < SOLD_OUT * menu.length) return [];
  const missing = uniq(off.flatMap(({ ingredients }) => Object.keys(shortfall(ingredients, stock))));
  const detail = `${off.length} of ${counted(menu.length, "dish", "dishes")} cannot be cooked. Out of ${listed(missing)}.`;
  return [{ id: "stock_running_out", level: "warning", title: "Stock is running out", detail }];
}

/** It lasts until we lead again. */
export function lostLead({ tables: { intel_rankings: rankings }, ourId }: WatchedGame): Alert[] {
  const [us] = rankings.find({ restaurantId: ourId }, { orderBy: "turnId", descending: true, limit: 1 });
  const [leader] = us ? rankings.find({ turnId: us.turnId, rank: 1 }) : [];
  if (!us || !leader || leader.balance <= us.balance) return [];
  if (rankings.count({ restaurantId: ourId, rank: 1 }) === 0) return [];
  const detail = `After turn ${us.turnId} we are ${ordinal(us.rank)}, ${figure(leader.balance - us.balance)} behind ${leader.name}.`;
  return [{ id: "lost_lead", level: "warning", title: "We lost the lead", detail }];
}
