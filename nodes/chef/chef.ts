import { END, START, StateGraph } from "@langchain/langgraph";
import { isEqual } from "es-toolkit";
import type { z } from "zod";
import type { Limits } from "../../game/limits.ts";
import { canCookDish } from "../../game/stock.ts";
import { basketUnits, type MenuItem } from "../../game/tools.ts";
import { scaleToServerSpeed } from "../../memory/server-speed.ts";
import { Plan } from "../../strategy/plan.ts";
import { itemsOf, type Line, MENU, menuLines } from "../../strategy/rule-search/lists.ts";
import { limitMenu } from "../../strategy/within-limits.ts";
import { isEdited, pricesOf, savedMenu } from "../channels.ts";
import { afterRefusal } from "../deadline.ts";
import type { Dependencies } from "../dependencies.ts";
import { entriesOf } from "../edges.ts";
import { holdsOrderedMenu } from "../limits/check.ts";
import { announceLifted } from "../limits/notices.ts";
import { isRetestDue } from "../limits/retest.ts";
import { type Submitted, submit } from "../limits/submit.ts";
import { ofType, outgoing } from "../messages.ts";
import { BrigadeState, SUBGRAPH_INPUT, SUBGRAPH_OUTPUT, type Update } from "../state.ts";
import { breakpointsIn, type NodeOptions, toNodes } from "../step.ts";

const [DRAFT_MS, MIN_DRAFT_MS] = [15_000, 300];

const ChefState = BrigadeState.extend({ revised: Plan.optional().describe("The plan, fitted to the stock") });
type ChefState = z.infer<typeof ChefState>;
type ChefUpdate = Update<ChefState>;

export const CHEF_STEPS = {
  request_ingredients: requestIngredients,
  draft_menu: draftMenu,
  revise_menu: reviseMenu,
  save_menu: saveMenu,
};

/** The Chef asks for what the plan needs, proves its menu before any stock is bought, and saves a menu of what can really be cooked. */
export function createChef(options: NodeOptions) {
  return new StateGraph({
    state: ChefState,
    input: BrigadeState.pick({
      ...SUBGRAPH_INPUT,
      plan: true,
      stock: true,
      menu: true,
      notes: true,
      nudge: true,
    }),
    output: BrigadeState.pick({ ...SUBGRAPH_OUTPUT, plan: true, request: true, menu: true }),
  })
    .addNode(toNodes(CHEF_STEPS, options, "chef"))
    .addConditionalEdges(START, ...entriesOf("chef"))
    .addEdge("request_ingredients", "draft_menu")
    .addEdge("draft_menu", END)
    .addEdge("revise_menu", "save_menu")
    .addEdge("save_menu", END)
    .compile({ name: "chef", interruptBefore: breakpointsIn(CHEF_STEPS, options) });
}

function requestIngredients({ plan }: ChefState, { memory }: Dependencies): ChefUpdate {
  const { ledger } = memory;
  if (!plan || !ledger) return {};
  // The ledger keeps the basket behind the request, so that Magazzini can tell which of the two is edited later.
  if (!isEqual(plan.bids, ledger.plan.bids))
    memory.updateLedger({ plan: { ...ledger.plan, bids: plan.bids } });
  return { request: basketUnits(plan.bids) };
}

/** Magazzini buys only for the dishes that the server has taken. They stand until the stock is known. */
async function draftMenu({ plan, task }: ChefState, deps: Dependencies): Promise<ChefUpdate> {
  const { liveState, ledger } = deps.memory;
  if (!plan || !ledger || (liveState.phase !== "speaking" && liveState.phase !== "closed_bid")) return {};
  const [opening] = ofType(task, "auction_open");
  const request = outgoing("ingredient_request", { probe: opening?.data.probe, isNewPlan: !opening });
  // If saving only times out, the bid must still go, for the menu that the server holds.
  const giveUpAfterMs = scaleToServerSpeed(liveState, DRAFT_MS, MIN_DRAFT_MS);
  const next = await sendMenu(plan.menu, deps, liveState.menu.length > 0 ? giveUpAfterMs : undefined);
  // The plan as it was cut down is bid for first, in case the auction closes before a new one is made.
  if (next === "replan") return { sent: [request, outgoing("limits_changed", {})] };

  // For as long as a basket can be replaced, one that lacks some dishes' stock is not the last word.
  const isBidding = liveState.phase === "closed_bid" || opening !== undefined || ledger.bids !== null;
  const held = new Set(holdsOrderedMenu(deps.memory) ? liveState.menu.map(({ name }) => name) : []);
  const mayImprove = plan.menu.some(({ name }) => !held.has(name)) || isRetestDue(deps.memory);
  const isToRetry = next === "retry" && isBidding && mayImprove;
  return { sent: isToRetry ? [request, outgoing("limits_changed", {}, afterRefusal(liveState))] : [request] };
}

/** A menu that a person edited, in `menu` or in the plan, is not planned again. It only loses what cannot be cooked. */
function reviseMenu(state: ChefState, { memory, engine }: Dependencies): ChefUpdate {
  const { ledger, liveState, catalog } = memory;
  const { menu, stock = {} } = state;
  if (!state.plan || !ledger?.won || (liveState.phase === "serving" && ledger.finalPlan)) return {};
  const plan = isEdited(menu, savedMenu(memory)) ? withMenu(state.plan, menu) : state.plan;
  const revised = isEqual(plan.menu, ledger.plan.menu) ? engine.replan(memory, plan, state) : plan;
  const cookable = revised.menu.filter(({ name }) => canCookDish(catalog, name, stock));
  return { plan, revised: { ...revised, menu: cookable } };
}

async function saveMenu({ revised, plan }: ChefState, deps: Dependencies): Promise<ChefUpdate> {
  if (!revised) return {};
  const { memory, flags, log } = deps;
  const { liveState } = memory;
  const isWaiting = liveState.phase === "waiting";
  // With no stock and no menu, the planned one is saved behind a shut door, so that the next turn can buy for it.
  const wanted = revised.menu.length > 0 || liveState.menu.length > 0 ? revised.menu : (plan?.menu ?? []);
  const next = isWaiting ? await sendMenu(wanted, deps) : undefined;
  announceLifted(memory);

  // The server takes no empty menu, and none in service: then customers see the one that it still holds.
  const isShown = revised.menu.length > 0 && (!isWaiting || holdsOrderedMenu(memory));
  const menu = isShown ? pricesOf(liveState.menu) : [];
  memory.updateLedger({ finalPlan: withMenu(revised, menu) });
  log.info({ dishes: menu.length }, "the menu is ready");
  const outreach = flags.proactiveOutreach ? [outgoing("outreach", {})] : [];
  const again = next ? [outgoing("stock_changed", {}, next === "retry" ? afterRefusal(liveState) : 0)] : [];
  return { menu, sent: [outgoing("menu_ready", {}), outgoing("check_market", {}), ...outreach, ...again] };
}

async function sendMenu(
  menu: Plan["menu"],
  deps: Dependencies,
  giveUpAfterMs?: number,
): Promise<Submitted["next"]> {
  const { memory } = deps;
  const wanted = (limits: Limits): Line[] => menuLines(limitMenu(menu, { limits, catalog: memory.catalog }));
  const held = holdsOrderedMenu(memory) ? memory.liveState.menu.length : 0;
  const { standing, next } = await submit({ tool: MENU, wanted, held, giveUpAfterMs }, deps);
  if (standing) memory.liveState.set({ menu: itemsOf(standing) });
  return next;
}

function withMenu(plan: Plan, menu: readonly MenuItem[]): Plan {
  const expected = new Map(plan.menu.map(({ name, expectedOrders }) => [name, expectedOrders]));
  return { ...plan, menu: menu.map((item) => ({ ...item, expectedOrders: expected.get(item.name) ?? 0 })) };
}
