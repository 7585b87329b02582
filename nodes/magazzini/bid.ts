import { difference, isEqual, union } from "es-toolkit";
import { combineLimits, type Limits } from "../../game/limits.ts";
import { type Stock, totalUnits } from "../../game/stock.ts";
import { type Bid, basketCost, basketUnits } from "../../game/tools.ts";
import type { GameMemory } from "../../memory/memory.ts";
import { BASKET, basketLines, bidsOf, MENU } from "../../strategy/rule-search/lists.ts";
import { hasHeadway } from "../../strategy/rule-search/search.ts";
import { limitBasket, limitPlan } from "../../strategy/within-limits.ts";
import { isEdited } from "../channels.ts";
import { afterRefusal } from "../deadline.ts";
import type { Dependencies } from "../dependencies.ts";
import { cannotAfford } from "../limits/balance.ts";
import { holdsOrderedMenu } from "../limits/check.ts";
import { isRetestDue, retestLimits } from "../limits/retest.ts";
import { submit } from "../limits/submit.ts";
import { ofType, outgoing } from "../messages.ts";
import type { BrigadeState, Update } from "../state.ts";

interface Basket {
  /** Within the limits as they are now. */
  readonly bids: Bid[];
  readonly probe: boolean;
  within(limits: Limits): Bid[];
}

/** The Chef's request can come before the auction opens; `auction_open` then brings us back. */
export function basketDue(state: BrigadeState, memory: GameMemory): Basket | undefined {
  const { liveState, ledger } = memory;
  const { task, plan, bids } = state;
  const { probe: mayBeOpen, isNewPlan } = ofType(task, "ingredient_request")[0]?.data ?? {};
  // A basket that stands shows that the auction is open, though no event has said so.
  const probe = Boolean(mayBeOpen || ledger?.bids?.length) && liveState.phase === "speaking";
  if (!plan || !ledger || (liveState.phase !== "closed_bid" && !probe)) return undefined;
  // A second basket replaces the first, so one that a person wrote is placed even now.
  const written = isEdited(bids, ledger.bids) ? bids : undefined;
  if (ledger.bids && !written && !isNewPlan) return undefined;

  const names = (menu: readonly { name: string }[]): string[] => menu.map(({ name }) => name);
  const held = holdsOrderedMenu(memory) ? names(liveState.menu) : [];
  // A search for a rule may have left a short menu for now. It goes on after the auction, and stock cannot.
  const isOnItsWay = held.length > 0 && hasHeadway(liveState.stoppedSearchOf[MENU.name]);
  const unsaved = isOnItsWay ? [] : difference(names(plan.menu), held);
  // A crash can come between the plan's checkpoint and the request's.
  const { request = basketUnits(ledger.plan.bids) } = state;
  const planned = { menu: plan.menu, bids: basketFor(request, plan.bids, ledger.plan.bids) };
  function within(limits: Limits): Bid[] {
    const bounds = { limits, catalog: memory.catalog, balance: liveState.balance };
    if (written) return limitBasket(written, bounds);
    return limitPlan(planned, { ...bounds, limits: combineLimits(limits, { bannedDishes: unsaved }) }).bids;
  }
  const due = within(memory.limits.all);
  const isPlaced = isEqual(due, ledger.bids) && (probe || !isRetestDue(memory));
  return isPlaced ? undefined : { bids: due, probe, within };
}

/** The planned lots, except where the request has been changed since the Chef made it from `original`. */
function basketFor(request: Stock, planned: readonly Bid[], original: readonly Bid[]): Bid[] {
  const asked = basketUnits(original);
  const changed = union(Object.keys(request), Object.keys(asked)).filter(
    (name) => request[name] !== asked[name],
  );
  // An ingredient that the plan has no price for is bid at the plan's highest.
  const priceOf = (name: string): number =>
    planned.find(({ ingredient }) => ingredient === name)?.bid ??
    Math.max(1, ...planned.map(({ bid }) => bid));
  return [
    ...planned.filter(({ ingredient }) => !changed.includes(ingredient)),
    ...changed.map((name) => ({ ingredient: name, bid: priceOf(name), quantity: request[name] ?? 0 })),
  ].filter(({ quantity }) => quantity > 0);
}

export async function placeBids(state: BrigadeState, deps: Dependencies): Promise<Update> {
  const { memory, log } = deps;
  const basket = basketDue(state, memory);
  if (!basket) return {};
  const { probe, within } = basket;
  const isLifted = !probe && (await retestLimits(deps));
  const { standing, next } = await submit(
    {
      tool: BASKET,
      wanted: (limits) => basketLines(within(limits)),
      held: memory.ledger?.bids?.length ?? 0,
      probe,
    },
    deps,
  );

  // Each try plans afresh, so it also replaces a basket that was the best that could be had.
  const delayMs = isLifted || next === "replan" ? 0 : afterRefusal(memory.liveState);
  const again = isLifted || next ? [outgoing("limits_changed", {}, delayMs)] : [];
  if (!standing) return { bids: memory.ledger?.bids ?? [], sent: again };
  const bids = bidsOf(standing);
  memory.updateLedger({ bids });
  log.info({ units: totalUnits(basketUnits(bids)), cost: basketCost(bids) }, "placed the bids");
  // The bid goes first, since the read may be slow.
  const isTooDear = await cannotAfford(basketCost(bids), deps);
  return {
    bids,
    sent: [outgoing("bids_placed", {}), ...(isTooDear ? [outgoing("limits_changed", {})] : again)],
  };
}
