import { delay } from "es-toolkit";
import { pino } from "pino";
import { Checkpointer } from "../memory/checkpointer.ts";
import { openCheckpoints, openDatabase } from "../memory/database.ts";
import { send } from "../memory/messages.ts";
import { emptyLedger } from "../memory/payments.ts";
import type { Dependencies } from "../nodes/dependencies.ts";
import { stageOf } from "../nodes/stage.ts";
import { classic } from "../strategy/classic.ts";
import type { Send } from "../tools/game/http.ts";
import { openDependencies } from "./dependencies.ts";
import { runInProcess } from "./run.ts";
import { createGraph } from "./supervisor.ts";

const GUESTS = 200;
const RECIPES = 20;
/** Setting the stage holds the thread, so the stream connects first. */
const HEAD_START_MS = 200;
const PAUSE_MS = 25;

/**
 * Serves imaginary guests in a house of its own, with no socket and no file, until the real service begins.
 * Node compiles code as it is used, so without this the first hundred real orders take twice as long.
 */
export async function rehearse(real: Dependencies, signal: AbortSignal): Promise<void> {
  /** Whether to go on, once the real house can spare the thread. */
  async function mayGoOn(): Promise<boolean> {
    const isOver = (): boolean => signal.aborted || real.memory.liveState.phase === "serving";
    while (!isOver() && isPressed(real.memory)) await delay(PAUSE_MS);
    return !isOver();
  }

  await delay(HEAD_START_MS);
  if (!(await mayGoOn())) return;
  const recipes = real.memory.catalog.recipes.slice(0, RECIPES);
  const [db, checkpoints, log] = [
    openDatabase(":memory:"),
    openCheckpoints(":memory:"),
    pino({ enabled: false }),
  ];
  const server = { url: "http://rehearsal.invalid", apiKey: "", restaurantId: 1, fetch: standIn(recipes) };
  const deps = await openDependencies({
    server,
    readsPerSecond: 1000,
    db,
    strategy: classic,
    seed: 0,
    flags: real.flags,
    log,
  });
  const checkpointer = new Checkpointer(checkpoints, log);
  const run = runInProcess(createGraph({ stage: stageOf(deps), checkpointer }), async () => {});
  const { memory } = deps;
  memory.enter(1, "serving");
  memory.openLedger({ ...emptyLedger(1, "", 0, deps.engine.plan(memory)), won: {} });

  for (let guest = 0; guest < GUESTS && (await mayGoOn()); guest++) {
    const { name: dish = "", ingredients = {} } = recipes[guest % recipes.length] ?? {};
    const orderText = guest % 2 ? dish : `I want something with ${Object.keys(ingredients).join(", ")}`;
    memory.liveState.set({ stock: ingredients });
    await run("orders", [send("client_spawned", { clientName: `Guest ${guest}`, orderText }).message]);
    for (const ticket of memory.service.tickets.slice(-1))
      memory.service.updateTicket(ticket, { clientId: `${guest}` });
    await run("plates", [send("preparation_complete", { dish }).message]);
    // The real lanes go first.
    await delay(1);
  }
  db.close();
  checkpoints.close();
}

/** It has work that must be done before the phase ends. */
function isPressed({ liveState, ledger }: Dependencies["memory"]): boolean {
  if (liveState.doubt.phase) return true;
  return liveState.phase === "closed_bid"
    ? !ledger?.bids
    : liveState.phase === "waiting" && !ledger?.finalPlan;
}

/** A server that agrees to everything. */
function standIn(recipes: unknown): Send {
  const us = { id: 1, name: "", balance: 0, reputation: 0, isOpen: true, inventory: {}, kitchen: [] };
  return async (url, { body }) => {
    if (!body) return Response.json(url.endsWith("/recipes") ? recipes : us);
    const { id } = JSON.parse(body);
    if (id === undefined) return new Response(null, { status: 202 });
    return Response.json({ jsonrpc: "2.0", id, result: {} });
  };
}
