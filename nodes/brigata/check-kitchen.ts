import { totalUnits } from "../../game/stock.ts";
import { noteShortages } from "../../memory/losses.ts";
import { checkPayments } from "../../memory/payments.ts";
import { scaleToServerSpeed, serviceElapsed } from "../../memory/server-speed.ts";
import { dishesWanted, hasPlateToServe, isInDoubt } from "../../memory/service.ts";
import { isCookable } from "../../memory/tickets.ts";
import { idleLookMs, lookAgain } from "../deadline.ts";
import type { Dependencies } from "../dependencies.ts";
import { hasNewName, refreshRecipes } from "../limits/recipes.ts";
import { type Outgoing, outgoing } from "../messages.ts";
import { reconcilePlates, reconcileStock } from "./reconcile.ts";

/** Real customers came in the first half of service. */
const LAST_CUSTOMERS = 0.6;

/** Settles lost replies and lost events by looking at the kitchen. It repeats all through service. */
export async function checkKitchen(deps: Dependencies): Promise<Outgoing[]> {
  const { client, memory, log } = deps;
  const { liveState, service, tables, phaseSignal: signal } = memory;
  const hasDoubts = (): boolean => service.plates.some((plate) => isInDoubt(service, plate));
  const soon = outgoing("check_kitchen", {}, scaleToServerSpeed(liveState, 250, 25));

  noteShortages(memory);
  const moved = service.watch();
  const { ledger } = memory;
  const us = await client.read
    .restaurant({ urgency: hasDoubts() ? "customer" : "turn", signal, retries: 0 })
    .catch((error) => log.debug({ err: error }, "cannot read the kitchen"));
  if (us && hasNewName(us.inventory, memory)) await refreshRecipes(deps);
  if (signal.aborted) return [];
  // A trade or a count during the read leaves it unclear what the read shows.
  if (!us || !ledger?.won || ledger !== memory.ledger) return [soon];

  const idle = outgoing("check_kitchen", {}, idleLookMs(liveState, client.read.spacingMs));
  // Stock expires with the turn, so the event that ended it may have been lost.
  if (totalUnits(us.inventory) === 0 && totalUnits(liveState.stock) > 0) {
    // While customers may still come, it takes a refusal to cook to prove that the larder is bare.
    const isEarly = (serviceElapsed(memory) ?? 1) < LAST_CUSTOMERS;
    if (isEarly && !service.plates.some(({ status }) => status === "refused")) return [idle];
    memory.holdings.recount({});
    return liveState.needsResync.phase
      ? []
      : [outgoing("events_missed", {}, scaleToServerSpeed(liveState, 1000, 100))];
  }

  const busy = moved();
  tables.atomically(() => {
    reconcilePlates(memory, us, busy);
    reconcileStock(memory, us, busy);
    memory.holdings.noteBalance(us.balance);
    if (!busy.some(({ ticketId }) => ticketId !== null) && !hasDoubts())
      checkPayments(service, ledger, us, liveState.reputation);
  });

  const sent = [hasDoubts() ? soon : service.inFlight.size > 0 ? lookAgain(liveState) : idle];
  if (dishesWanted(service).some((dish) => isCookable(memory, dish))) sent.push(outgoing("cook", {}));
  if (hasPlateToServe(service)) sent.push(outgoing("serve", {}));
  const reason = reasonToClose(deps);
  return reason ? [...sent, outgoing("close_request", { reason })] : sent;
}

function reasonToClose({ memory, engine }: Dependencies): string | undefined {
  const { liveState, ledger, service } = memory;
  // A plate in doubt may yet give its ingredients back.
  if (!liveState.isOpen || !ledger?.finalPlan || service.plates.some(({ status }) => status === "firing"))
    return undefined;
  if (!liveState.menu.some(({ name }) => isCookable(memory, name))) return "nothing can be cooked";
  return engine.shouldClose(memory, ledger.finalPlan)
    ? "staying open would lose more than it earns"
    : undefined;
}
