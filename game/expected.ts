import { totalUnits } from "./stock.ts";
import type { Restaurant } from "./wire.ts";

/** What our restaurant should show, going by what we have seen and done. */
export interface Expected extends Pick<Restaurant, "balance" | "inventory" | "menu" | "kitchen"> {
  /** At a turn's edge, where the balance goes into the books: what they say that it should be. */
  readonly booked?: { readonly balance: number; readonly isClosing: boolean };
}

/** A reading that would cost us dear if it were stale, and how many more looks it is worth. */
export interface Surprise {
  readonly what: string;
  readonly looks: number;
}

/** A small loss is often real, as after a tight auction, and time is short then. */
const LOOKS = { smallLoss: 1, wholeLoss: 3 };

export function surprises(us: Restaurant, expected: Expected): Surprise[] {
  const [units, expectedUnits] = [totalUnits(us.inventory), totalUnits(expected.inventory)];
  const { booked } = expected;
  return [
    { what: "less stock", looks: LOOKS.smallLoss, isSo: units < expectedUnits },
    { what: "no stock", looks: LOOKS.wholeLoss, isSo: units === 0 && expectedUnits > 0 },
    { what: "no menu", looks: LOOKS.wholeLoss, isSo: us.menu.length === 0 && expected.menu.length > 0 },
    { what: "half the money", looks: LOOKS.wholeLoss, isSo: us.balance < expected.balance / 2 },
    {
      what: `a balance of ${us.balance}`,
      // A plan waits for the opening balance, and nothing waits for the closing one.
      looks: booked?.isClosing ? LOOKS.wholeLoss : LOOKS.smallLoss,
      isSo: booked !== undefined && us.balance !== booked.balance,
    },
  ].filter(({ isSo }) => isSo);
}
