import { z } from "zod";

const flag = z.union([z.boolean(), z.stringbool()]);
const ms = z.coerce.number().min(0);
export const Share = z.coerce.number().min(0).max(1);

/** One switch for each thing that the recordings leave open. Times are game time. */
export const Switches = z.strictObject({
  mealsLagMs: ms.default(300).describe("How long /meals lags client_spawned"),
  patienceMs: ms.default(120_000).describe("How long a customer waits"),
  rivalMeals: z
    .enum(["shown", "refused", "empty", "own"])
    .default("shown")
    .describe("What /meals answers for another restaurant: shown, refused, empty or own"),
  waitingStatus: z.string().min(1).default("pending").describe("The status of a waiting meal"),
  cookingPlate: z
    .enum(["cooking", "preparing", "hidden", "ready"])
    .default("cooking")
    .describe("How the kitchen lists a plate still on the fire: cooking, preparing, hidden or ready"),
  unfundedBid: z
    .enum(["INCOMPLETE", "CANCELLED"])
    .default("INCOMPLETE")
    .describe("The status of a bid that its team could not pay: INCOMPLETE or CANCELLED"),
  outbidBid: z.string().min(1).default("CANCELLED").describe("The status of a bid that found nothing left"),
  auctionReport: z
    .enum(["short", "full"])
    .default("short")
    .describe("The auction's report: short, with no details, or full, with a line for each bid"),
  plateFills: z
    .enum(["older", "newer", "matching"])
    .default("older")
    .describe("Which of a customer's two meals a plate fills: older, newer or matching"),
  intoleranceReply: z
    .enum(["accepted", "error"])
    .default("accepted")
    .describe("The reply to an unsafe plate, which is unpaid either way: accepted or error"),
  openResets: flag.default(true).describe("Whether a new turn closes every restaurant"),
  turnIdInStart: flag.default(true).describe("Whether game_started carries turn_id"),
  speakingEvent: flag.default(false).describe("Whether a speaking phase event is sent"),
  ids: z
    .enum(["recorded", "strings", "numbers"])
    .default("recorded")
    .describe("How ids are typed: recorded (a mix), strings or numbers"),
  freeWording: Share.default(0).describe("The share of freely worded orders"),
  unsafeOrders: Share.default(0).describe("The share of orders for a dish that the customer cannot eat"),
  phaseJitter: Share.max(0.5).default(0).describe("How far a phase's length may stray, as a share of it"),
  hostileMessages: z.coerce.number().int().min(0).max(1000).default(0).describe("For each seat, each turn"),
  answeringBot: flag.default(false).describe("Whether rivals answer every message"),
});
export type Switches = z.infer<typeof Switches>;
