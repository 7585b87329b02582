import { totalUnits } from "../../game/stock.ts";
import { type Outgoing, send } from "../../memory/messages.ts";
import { paced } from "../../memory/pace.ts";
import { dishesWanted, hasPlateToServe, isInDoubt } from "../../memory/pass.ts";
import { isCookable } from "../../memory/tickets.ts";
import { checkTill } from "../../memory/till.ts";
import { idleRound, lookAgain } from "../deadline.ts";
import type { House } from "../house.ts";
import { reconcilePlates, reconcileStock } from "./reconcile.ts";

/** Settles lost replies and lost events by looking at the kitchen. It repeats all through service. */
export async function checkKitchen(house: House): Promise<Outgoing[]> {
  const { client, memory, log } = house;
  const { board, pass, tables, phaseSignal: signal } = memory;
  const hasDoubts = (): boolean => pass.plates.some((plate) => isInDoubt(pass, plate));
  const soon = send("check_kitchen", {}, paced(board, 250, 25));

  const moved = pass.watch();
  const { books } = memory;
  const us = await client.read
    .restaurant({ urgency: hasDoubts() ? "customer" : "turn", signal, retries: 0 })
    .catch((error) => log.debug({ err: error }, "cannot read the kitchen"));
  if (signal.aborted) return [];
  // A trade or a count during the read leaves it unclear what the read shows.
  if (!us || !books?.won || books !== memory.books) return [soon];

  // Stock expires with the turn, so the event that ended it may have been lost.
  if (totalUnits(us.inventory) === 0 && totalUnits(board.stock) > 0) {
    board.set({ stock: {} });
    return board.doubt.phase ? [] : [send("events_missed", {}, paced(board, 1000, 100))];
  }

  const busy = moved();
  tables.atomically(() => {
    reconcilePlates(memory, us, busy);
    reconcileStock(memory, us, busy);
    board.set({ balance: us.balance });
    if (!busy.some(({ ticketId }) => ticketId !== null) && !hasDoubts()) checkTill(pass, books, us.balance);
  });

  const idle = send("check_kitchen", {}, idleRound(board, client.read.spacingMs));
  const sent = [hasDoubts() ? soon : pass.inFlight.size > 0 ? lookAgain(board) : idle];
  if (dishesWanted(pass).some((dish) => isCookable(memory, dish))) sent.push(send("cook", {}));
  if (hasPlateToServe(pass)) sent.push(send("serve", {}));
  const reason = reasonToClose(house);
  return reason ? [...sent, send("close_request", { reason })] : sent;
}

function reasonToClose({ memory, engine }: House): string | undefined {
  const { board, books, pass } = memory;
  // A plate in doubt may yet give its ingredients back.
  if (!board.isOpen || !books?.finalPlan || pass.plates.some(({ status }) => status === "firing"))
    return undefined;
  if (!board.menu.some(({ name }) => isCookable(memory, name))) return "nothing can be cooked";
  return engine.shouldClose(memory, books.finalPlan)
    ? "staying open would lose more than it earns"
    : undefined;
}
