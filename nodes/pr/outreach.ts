import { maxBy, sortBy } from "es-toolkit";
import { shortfall } from "../../game/stock.ts";
import { basketUnits } from "../../game/tools.ts";
import { isTrusted } from "../../memory/deals.ts";
import type { Dependencies } from "../dependencies.ts";
import { outgoing } from "../messages.ts";
import type { PrState, PrUpdate } from "./state.ts";

const MAX_REQUESTS = 3;
const MAX_LOT = 5;
/** Over our own bid, so that a rival with units to spare gains by selling. Magazzini may lower it. */
const MARKUP = 10;

/** Once a turn, asks for what the auction left us shortest of, from the trusted rival that holds the most. */
export async function reachOut(_: PrState, { client, memory, flags }: Dependencies): Promise<PrUpdate> {
  const { liveState, ledger, deals, tables, ourId, phaseSignal: signal } = memory;
  const { turn } = liveState;
  const isDue = flags.marketBuying && liveState.phase === "waiting" && turn !== null;
  if (!isDue || !ledger || deals.rows.some(({ origin }) => origin === "outreach")) return {};

  const { bids } = ledger.plan;
  const missing = Object.entries(shortfall(basketUnits(bids), liveState.stock));
  if (missing.length === 0) return {};
  const rivals = (await client.read.restaurants({ urgency: "background", signal })).filter(
    ({ id }) => id !== ourId && !memory.limits.all.blockedRivals.includes(id) && isTrusted(tables, id, turn),
  );
  const requests = sortBy(missing, [([ingredient]) => liveState.stock[ingredient] ?? 0]).flatMap(
    ([ingredient, units]) => {
      const holder = maxBy(rivals, ({ inventory }) => inventory[ingredient] ?? 0);
      const quantity = Math.min(units, MAX_LOT, holder?.inventory[ingredient] ?? 0);
      const price = MARKUP * quantity * (bids.find((bid) => bid.ingredient === ingredient)?.bid ?? 1);
      return holder && quantity > 0 ? [{ counterpartId: holder.id, ingredient, quantity, price }] : [];
    },
  );
  const sent = requests.slice(0, MAX_REQUESTS).map((request) => {
    const deal = deals.add({ ...request, origin: "outreach", side: "SELL", status: "proposed", dueAt: null });
    return outgoing("trade_proposal", { turn, deal: deal.position });
  });
  return { sent };
}
