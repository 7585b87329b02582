import { groupBy, sumBy } from "es-toolkit";
import type { Stock } from "../../../game/stock.ts";
import type { Bid } from "../../../game/tools.ts";
import type { TurnRecord } from "../../../strategy/strategy.ts";

/** Only a shortfall of our own proves that supply is limited, since a rival's bid may have failed for lack of funds. */
export function showsScarcity({ ourAuction }: TurnRecord): boolean {
  return (
    ourAuction?.bids.some(({ ingredient, quantity }) => (ourAuction.won[ingredient] ?? 0) < quantity) ?? false
  );
}

/** What these bids would have won in a recorded auction, against the rivals' recorded bids. */
export function refill(
  bids: readonly Bid[],
  record: TurnRecord,
  isScarce: boolean,
): { stock: Stock; bill: number } {
  const rowsFor = groupBy(record.bids, ({ ingredient }) => ingredient);

  function unitsWon({ ingredient, bid, quantity }: Bid): number {
    const rows = rowsFor[ingredient] ?? [];
    const ours = record.ourAuction?.bids.find((line) => line.ingredient === ingredient);
    const won = record.ourAuction?.won[ingredient] ?? 0;
    const soldOut = (ours && won < ours.quantity) || rows.some(({ status }) => status !== "COMPLETED");
    if (!isScarce || !soldOut) return quantity;
    const lot = sumBy(rows, (row) => (row.status === "COMPLETED" ? row.quantity : 0));
    // Ties go by lot, so half of those at our price come before us.
    const before = sumBy(rows, ({ restaurantId, priceForEach, quantity }) =>
      restaurantId === record.ourId ? 0 : (quantity * (1 + Math.sign(priceForEach - bid))) / 2,
    );
    const left = Math.max(0, Math.round(lot - before));
    if (!ours || bid < ours.bid) return Math.min(quantity, left);
    return Math.min(quantity, bid === ours.bid && won < ours.quantity ? won : Math.max(won, left));
  }

  const stock: Record<string, number> = {};
  let bill = 0;
  for (const line of bids) {
    const units = unitsWon(line);
    stock[line.ingredient] = (stock[line.ingredient] ?? 0) + units;
    bill += units * line.bid;
  }
  return { stock, bill };
}
