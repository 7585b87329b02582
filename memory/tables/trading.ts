import { z } from "zod";
import { Terms } from "../../game/offers/terms.ts";
import { Side } from "../../game/tools.ts";

const line = { turnId: z.int(), position: z.int(), timestamp: z.number() };

export const MarketCall = z
  .object({
    ...line,
    kind: z.enum(["take", "list"]),
    entryId: z.int().nullable().describe("Null for a listing that the server has yet to show"),
    counterpartId: z.int().nullable(),
    ...Terms.shape,
    side: Side.describe("Our side of the trade"),
    price: z.number().describe("The total"),
    reason: z.enum(["buy", "sell", "scalp", "emergency", "deal", "surplus"]),
    status: z
      .enum(["sent", "listed", "traded", "withdrawn", "failed", "void", "unknown"])
      .describe(
        "`sent` is in doubt; `void` never reached the server, and may be tried again; `unknown`: the entry traded, and nothing shows with whom",
      ),
  })
  .describe("Every entry that we tried to take or to list, stored before the call was sent");
export type MarketCall = z.infer<typeof MarketCall>;

export const Deal = z
  .object({
    ...line,
    counterpartId: z.int(),
    origin: z.enum(["message", "broadcast", "outreach"]),
    ...Terms.shape,
    status: z
      .enum(["proposed", "refused", "offered", "agreed", "kept", "broken", "lapsed"])
      .describe("`offered`: our terms await an answer; `lapsed`: it ended through no fault of the rival's"),
    dueAt: z.number().nullable().describe("When the rival's time to act runs out"),
  })
  .describe("Every offer that reached Magazzini, and what came of it");
export type Deal = z.infer<typeof Deal>;

export const TRADING_TABLES = { market_calls: MarketCall, deals: Deal };
