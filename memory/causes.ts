import { z } from "zod";
import { listed } from "../game/figures.ts";

export const LossCause = z.enum(["no_stock", "away", "unsafe", "unread", "refused", "unlisted", "late"]);
export type LossCause = z.infer<typeof LossCause>;

/** Why a customer was not served. */
const LOSS_CAUSES: Readonly<Record<LossCause, string>> = {
  no_stock: "the stock had run out",
  away: "the player was down or cut off",
  unsafe: "they could not eat the dish that they ordered",
  unread: "no safe dish fitted their words",
  refused: "the server refused to cook or serve the dish",
  unlisted: "the server did not give their id in time",
  late: "they left before the plate could be served",
};

export const MissedCause = z.enum(["late_start", "down", "cut_off", "refused"]);
export type MissedCause = z.infer<typeof MissedCause>;

/** Why a turn's auction or its whole service went by without us. */
export const MISSED_CAUSES: Readonly<Record<MissedCause, string>> = {
  late_start: "the player had not joined the game yet",
  down: "the player was not running",
  cut_off: "the server could not be reached",
  refused: "the server refused our menu or our bids",
};

/** A lost customer's cause in words, with the ingredients if it was stock. */
export function describeLoss(ticket: { cause: LossCause | null; missing: readonly string[] | null }): string {
  if (ticket.cause === "no_stock" && ticket.missing?.length) return `out of ${listed(ticket.missing)}`;
  return ticket.cause ? LOSS_CAUSES[ticket.cause] : "the cause is unknown";
}
