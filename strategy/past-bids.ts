import type { PastBid } from "../game/wire.ts";

/** Every other status marks a bid that won nothing. */
export function isFilled({ status }: PastBid): boolean {
  return status.toUpperCase() === "COMPLETED";
}
