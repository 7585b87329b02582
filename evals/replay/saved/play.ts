import { delay } from "es-toolkit";
import { PHASES } from "../../../game/phases.ts";
import type { Meal } from "../../../game/wire.ts";
import { createBridge } from "../../../graph/bridge.ts";
import { runInProcess } from "../../../graph/run.ts";
import { createGraph } from "../../../graph/supervisor.ts";
import type { GameMemory } from "../../../memory/memory.ts";
import { withDependencies } from "../../../nodes/step.ts";
import type { Strategy } from "../../../strategy/strategy.ts";
import { onVirtualClock } from "../../virtual/clock.ts";
import { offlineDependencies, tablesFrom } from "../dependencies.ts";
import { newcomer, type Opening, rememberPast } from "./past.ts";
import type { SavedGame, SavedTurn } from "./read.ts";
import { createStandIn } from "./stand-in.ts";

/** Saved replies have no usable times, so each phase lasts this long, and a little more for each event. */
const [PHASE_MS, EVENT_MS] = [3000, 100];
const READ_SPACING_MS = 230;

/** The turn's meals, and then the orders that only the stream holds. */
export function ordersOf({ meals = [], orders = [] }: SavedTurn): Meal[] {
  const unlisted = orders.filter(
    ({ clientName, orderText }) =>
      !meals.some(({ customer, request }) => customer.name === clientName && request === orderText),
  );
  const heard = unlisted.map(({ clientName: name, orderText: request }, index) => {
    return { id: `heard-${index}`, customerId: name, customer: { name }, request, status: "unknown" };
  });
  return [...meals, ...heard];
}

interface Setting {
  readonly recipes: SavedGame["recipes"];
  readonly earlier: readonly SavedTurn[];
  readonly opening: Opening;
  readonly strategy: Strategy;
}

/** Plays one saved turn through the real graph, with a memory that holds earlier turns and nothing else. */
export function playSavedTurn(
  saved: SavedTurn,
  { recipes, earlier, opening, strategy }: Setting,
): Promise<{ memory: GameMemory; learnedFrom: number[] }> {
  const { id } = opening.us;
  const seat = { restaurantId: id, seed: id, flags: {}, readSpacingMs: READ_SPACING_MS, hasModel: false };
  return onVirtualClock(0, async () => {
    const server = createStandIn(recipes, opening);
    const deps = offlineDependencies(tablesFrom(seat), seat, strategy, server.answer);
    const { memory, clock, log } = deps;
    memory.setRecipes(recipes);
    const learnedFrom = rememberPast(memory, earlier);
    const bridge = createBridge(runInProcess(createGraph({ provide: withDependencies(deps) })), clock, log);

    for (const phase of PHASES) {
      if (phase === "serving") server.showMenu(saved.restaurants?.find((one) => one.id === id)?.menu ?? []);
      bridge.push(
        phase === "speaking"
          ? { type: "game_started", data: { turn_id: saved.turn } }
          : { type: "game_phase_changed", data: { phase } },
      );
      await delay(EVENT_MS);
      for (const { message } of saved.letters?.filter((letter) => letter.phase === phase) ?? []) {
        meet(memory, message.data.senderId);
        bridge.push(message);
        await delay(EVENT_MS);
      }
      for (const meal of phase === "serving" ? ordersOf(saved) : []) {
        server.seat(meal);
        bridge.push({
          type: "client_spawned",
          data: { clientName: meal.customer.name, orderText: meal.request },
        });
        await delay(EVENT_MS);
      }
      await delay(PHASE_MS);
    }
    memory.stop();
    await bridge.stop();
    return { memory, learnedFrom };
  });
}

/** A live player would know every restaurant, so a sender that no earlier file lists is still no stranger. */
function meet({ liveState, ourId }: GameMemory, id: number | null): void {
  if (id === null || id === ourId || liveState.rivals.some((rival) => rival.id === id)) return;
  liveState.set({ rivals: [...liveState.rivals, newcomer(id)] });
}
