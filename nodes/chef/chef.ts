import { END, START, StateGraph } from "@langchain/langgraph";
import { isEqual } from "es-toolkit";
import type { z } from "zod";
import { canCookDish } from "../../game/stock.ts";
import { basketUnits, type MenuItem } from "../../game/tools.ts";
import { Plan } from "../../strategy/plan.ts";
import { isEdited, pricesOf, savedMenu } from "../channels.ts";
import type { Dependencies } from "../dependencies.ts";
import { entriesOf } from "../edges.ts";
import { outgoing } from "../messages.ts";
import { BrigadeState, SUBGRAPH_INPUT, SUBGRAPH_OUTPUT, type Update } from "../state.ts";
import { breakpointsIn, type NodeOptions, toNodes } from "../step.ts";

const ChefState = BrigadeState.extend({ revised: Plan.optional().describe("The plan, fitted to the stock") });
type ChefState = z.infer<typeof ChefState>;
type ChefUpdate = Update<ChefState>;

export const CHEF_STEPS = {
  request_ingredients: requestIngredients,
  draft_menu: draftMenu,
  revise_menu: reviseMenu,
  save_menu: saveMenu,
};

/** The Chef asks for what the plan needs, and saves a menu of what can really be cooked. */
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
    .addEdge("request_ingredients", END)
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
  return { request: basketUnits(plan.bids), sent: [outgoing("ingredient_request", {})] };
}

/** The planned menu stands in until the stock is known. In later turns the last one does. */
async function draftMenu({ plan }: ChefState, deps: Dependencies): Promise<ChefUpdate> {
  const { phase } = deps.memory.liveState;
  if (plan && phase !== "waiting" && phase !== "serving") await sendMenu(pricesOf(plan.menu), deps);
  return {};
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

async function saveMenu({ revised }: ChefState, deps: Dependencies): Promise<ChefUpdate> {
  if (!revised) return {};
  const { memory, flags, log } = deps;
  if (memory.liveState.phase === "waiting") await sendMenu(pricesOf(revised.menu), deps);

  // The server takes no empty menu, and none in service: then customers see the one that it still holds.
  const menu = revised.menu.length > 0 ? pricesOf(memory.liveState.menu) : [];
  memory.updateLedger({ finalPlan: withMenu(revised, menu) });
  log.info({ dishes: menu.length }, "the menu is ready");
  const outreach = flags.proactiveOutreach ? [outgoing("outreach", {})] : [];
  return { menu, sent: [outgoing("menu_ready", {}), outgoing("check_market", {}), ...outreach] };
}

async function sendMenu(items: MenuItem[], { client, memory }: Dependencies): Promise<void> {
  if (items.length === 0) return;
  const { status } = await client.callWithRetry({ name: "save_menu", args: { items } }, memory.phaseSignal);
  if (status === "done") memory.liveState.set({ menu: items });
}

function withMenu(plan: Plan, menu: readonly MenuItem[]): Plan {
  const expected = new Map(plan.menu.map(({ name, expectedOrders }) => [name, expectedOrders]));
  return { ...plan, menu: menu.map((item) => ({ ...item, expectedOrders: expected.get(item.name) ?? 0 })) };
}
