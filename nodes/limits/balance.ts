import { totalUnits } from "../../game/stock.ts";
import type { Dependencies } from "../dependencies.ts";
import { noneIfUnread } from "./recipes.ts";

/** A fee or a fine may have come since the plan. Says whether the balance has fallen below this cost, and notes it if so. */
export async function cannotAfford(cost: number, { client, memory }: Dependencies): Promise<boolean> {
  const { liveState, holdings, limits, ourId, phaseSignal: signal } = memory;
  // A basket that leaves most of the money is worth no read.
  if (cost <= (liveState.balance - limits.all.reserve) / 2) return false;
  async function lowBalance(): Promise<number | undefined> {
    const restaurants = await client.read.restaurants({ signal, retries: 0 }).catch(noneIfUnread);
    const us = restaurants.find(({ id }) => id === ourId);
    // New stock shows that the auction is over, and that the money went on it.
    if (!us || signal.aborted || totalUnits(us.inventory) > totalUnits(liveState.stock)) return undefined;
    return us.balance - limits.all.reserve < cost ? us.balance : undefined;
  }
  // One stale read must not shrink a good basket.
  const balance = (await lowBalance()) === undefined ? undefined : await lowBalance();
  if (balance !== undefined) holdings.noteBalance(balance);
  return balance !== undefined;
}
