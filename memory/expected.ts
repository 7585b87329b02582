import type { Expected } from "../game/expected.ts";
import { basketCost, basketUnits } from "../game/tools.ts";
import type { GameMemory } from "./memory.ts";

/** Until the auction's result is counted, we expect every bid to have been filled, as nearly all real ones were. */
export function expectedRestaurant({ liveState, ledger, service }: GameMemory): Expected {
  const { phase, stock, balance, menu } = liveState;
  const isAfterAuction = phase === "waiting" || phase === "serving";
  const uncounted = isAfterAuction && !ledger?.won ? ledger?.bids : undefined;
  return {
    balance: balance - basketCost(uncounted ?? []),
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
