import type { Expected } from "../game/expected.ts";
import { TURN_GRANT } from "../game/rules.ts";
import { basketCost, basketUnits } from "../game/tools.ts";
import type { GameMemory } from "./memory.ts";
import { bookedBalance } from "./payments.ts";

/** Until the auction's result is counted, we expect every bid to have been filled, as nearly all real ones were. */
export function expectedRestaurant(memory: GameMemory): Expected {
  const { liveState, ledger, service } = memory;
  const { phase, stock, balance, menu } = liveState;
  const isAfterAuction = phase === "waiting" || phase === "serving";
  const uncounted = isAfterAuction && !ledger?.won ? ledger?.bids : undefined;
  return {
    balance: balance - basketCost(uncounted ?? []),
    booked: bookedAtEdge(memory),
    inventory: uncounted ? basketUnits(uncounted) : isAfterAuction ? { ...stock } : {},
    menu: [...menu],
    // A plate is there until the server takes or refuses it. Whether it is done yet is judged by its cooking time.
    kitchen: service.plates
      .filter(({ status, readyAt }) =>
        status === "cooking" ? readyAt === null : ["ready", "serving"].includes(status),
      )
      .map(({ plateId, dish }) => ({ preparationId: `plate ${plateId}`, dish, status: "ready" })),
  };
}

function bookedAtEdge({ liveState, ledger, service }: GameMemory): Expected["booked"] {
  const { phase, balance, needsResync } = liveState;
  if (needsResync.turn || needsResync.phase) return undefined;
  if (!ledger) return phase === "speaking" ? { balance: balance + TURN_GRANT, isClosing: false } : undefined;
  return phase === "stopped" ? { balance: bookedBalance(service, ledger), isClosing: true } : undefined;
}
