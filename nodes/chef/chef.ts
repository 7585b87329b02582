import { END, START, StateGraph } from "@langchain/langgraph";
import { isEqual } from "es-toolkit";
import { basketUnits } from "../../game/tools.ts";
import { ofType, send } from "../../memory/messages.ts";
import { BrigadeState, type BrigadeUpdate, RoleInput, RoleOutput } from "../../memory/state.ts";
import { isCookable } from "../../memory/tickets.ts";
import { Plan } from "../../strategy/plan.ts";
import type { Dependencies } from "../dependencies.ts";
import type { RoleOptions } from "../stage.ts";
import { failSafe } from "../stage.ts";

const ChefState = BrigadeState.extend({ revised: Plan.optional().describe("The plan, fitted to the stock") });
type ChefState = BrigadeState & { revised?: Plan };

/** The Chef asks for what the plan needs, and saves a menu of what can really be cooked. */
export function createChef({ stage, breakpoints }: RoleOptions) {
  return new StateGraph({ state: ChefState, input: RoleInput, output: RoleOutput })
    .addNode("request_ingredients", stage(failSafe(requestIngredients)))
    .addNode("draft_menu", stage(failSafe(draftMenu)))
    .addNode("revise_menu", stage(failSafe(reviseMenu)))
    .addNode("save_menu", stage(failSafe(saveMenu)))
    .addConditionalEdges(START, firstStep, ["request_ingredients", "draft_menu", "revise_menu"])
    .addEdge("draft_menu", END)
    .addEdge("request_ingredients", END)
    .addEdge("revise_menu", "save_menu")
    .addEdge("save_menu", END)
    .compile({
      name: "chef",
      interruptBefore: breakpoints(["request_ingredients", "draft_menu", "revise_menu", "save_menu"]),
    });
}

function firstStep({ task }: ChefState): "request_ingredients" | "draft_menu" | "revise_menu" {
  if (task[0]?.type === "ingredient_report") return "revise_menu";
  return ofType(task, "phase_directive")[0]?.data.duty === "draft" ? "draft_menu" : "request_ingredients";
}

function requestIngredients({ plan, task }: ChefState, { memory, log }: Dependencies): BrigadeUpdate {
  const notes = ofType(task, "phase_directive")[0]?.data.notes;
  if (notes) log.info({ notes }, "the Chef reads the notes");
  const { bids = [] } = plan ?? memory.ledger?.plan ?? {};
  const ingredients = basketUnits(bids);
  return { sent: [send("ingredient_request", { ingredients })] };
}

/** The planned menu stands in until the stock is known. In later turns the last one does. */
async function draftMenu({ plan }: ChefState, { client, memory }: Dependencies): Promise<BrigadeUpdate> {
  const { liveState, ledger, phaseSignal } = memory;
  const items = (plan ?? ledger?.plan)?.menu.map(({ name, price }) => ({ name, price })) ?? [];
  if (items.length === 0 || liveState.phase === "waiting" || liveState.phase === "serving") return {};
  const { status } = await client.callWithRetry({ name: "save_menu", args: { items } }, phaseSignal);
  if (status === "done") liveState.set({ menu: items });
  return {};
}

function reviseMenu({ plan }: ChefState, { memory, engine }: Dependencies): Partial<ChefState> {
  const { ledger, liveState } = memory;
  if (!ledger?.won || (liveState.phase === "serving" && ledger.finalPlan)) return {};
  // A menu that a person edited is kept as it is, not planned again.
  const isEdited = plan !== undefined && !isEqual(plan.menu, ledger.plan.menu);
  const revised = isEdited ? plan : engine.replan(memory, plan ?? ledger.plan);
  return { revised: { ...revised, menu: revised.menu.filter(({ name }) => isCookable(memory, name)) } };
}

async function saveMenu(
  { revised }: ChefState,
  { client, memory, log }: Dependencies,
): Promise<BrigadeUpdate> {
  if (!revised) return {};
  const { liveState, phaseSignal } = memory;
  const items = revised.menu.map(({ name, price }) => ({ name, price }));
  if (items.length > 0 && liveState.phase === "waiting") {
    const outcome = await client.callWithRetry({ name: "save_menu", args: { items } }, phaseSignal);
    if (outcome.status === "done") liveState.set({ menu: items });
  }

  // The server takes no empty menu, and none in service: then customers see the one that it still holds.
  const shown = items.length > 0 ? liveState.menu : [];
  const expected = new Map(revised.menu.map(({ name, expectedOrders }) => [name, expectedOrders]));
  const menu = shown.map((item) => ({ ...item, expectedOrders: expected.get(item.name) ?? 0 }));
  memory.updateLedger({ finalPlan: { ...revised, menu } });
  const dishes = shown.filter(({ name }) => isCookable(memory, name)).length;
  log.info({ dishes }, "the menu is ready");
  return { menu: [...shown], sent: [send("menu_ready", { dishes }), send("menu_finalized", { dishes })] };
}
