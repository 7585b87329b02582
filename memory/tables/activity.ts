import { z } from "zod";
import { SomeLimits, StandingOrders } from "../../game/standing-orders.ts";

const turnId = z.int();
const timestamp = z.number().describe("Milliseconds since 1970");

export const ToolCallRow = z
  .object({
    turnId,
    ticketId: z.int().nullable().describe("The order that it was for, if any"),
    tool: z.string(),
    args: z.record(z.string(), z.unknown()),
    isProbe: z.boolean().describe("It was sent to find out the phase or a limit, so a refusal was expected"),
    status: z.enum(["done", "refused", "throttled", "unknown"]).describe("`unknown`: the reply was lost"),
    reason: z.string().nullable().describe("The server's words, when the call did not succeed"),
    ms: z.number(),
    timestamp,
  })
  .describe("Every call that we sent to the server's tools, with its reply");
export type ToolCallRow = z.infer<typeof ToolCallRow>;

export const Notice = z
  .object({
    kind: z.string().describe("What sort of thing happened, such as `unknown_event`"),
    subject: z.string().describe("What it happened to. A kind and a subject are noted once in a game"),
    turnId,
    text: z.string().describe("What happened and what to do about it, in a sentence or two"),
    timestamp,
  })
  .describe("Changes and faults that a person should hear of");
export type Notice = z.infer<typeof Notice>;

export const LimitsRow = z
  .object({
    sinceTurn: turnId,
    learned: SomeLimits.describe("The rules that the server's refusals have shown"),
    orders: StandingOrders.describe("What a person has set"),
    renamed: z
      .record(z.string(), z.string())
      .describe("The present name of each ingredient that had another"),
  })
  .describe("The limits in force, with a row for each turn in which they changed");
export type LimitsRow = z.infer<typeof LimitsRow>;

export const ACTIVITY_TABLES = { limits: LimitsRow, tool_calls: ToolCallRow, notices: Notice };
