import { registry } from "@langchain/langgraph/zod";
import { unionBy } from "es-toolkit";
import { z } from "zod";
import { Phase } from "../game/phases.ts";
import { Bid, MenuItem } from "../game/tools.ts";
import { ToolCallRow } from "../memory/tables/activity.ts";
import { Ticket } from "../memory/tables/operating.ts";
import { Nudge, Plan } from "../strategy/plan.ts";
import { Message, Outgoing } from "./messages.ts";

/** A channel that starts empty, and that parallel branches may write to. */
function list<Item>(
  item: z.ZodType<Item>,
  about: string,
  merge: (old: Item[], added: Item[]) => Item[] = (_, added) => added,
): z.ZodType<Item[], Item[]> {
  const schema = z.array(item).describe(about);
  registry.add(schema, { default: () => [], reducer: { fn: merge } });
  return schema as z.ZodType<Item[], Item[]>;
}

const Units = z.record(z.string(), z.int().nonnegative());

const ShownTicket = Ticket.extend({
  calls: z.array(ToolCallRow.pick({ tool: true, args: true, status: true, reason: true })),
});
export type ShownTicket = z.infer<typeof ShownTicket>;

const SnapshotId = z
  .int()
  .optional()
  .describe("In Studio's sandbox: the saved arena and tables of this moment");
// Ids only grow, so among parallel branches the greatest is the one saved last.
registry.add(SnapshotId, {
  reducer: { fn: (old, saved) => (old && saved ? Math.max(old, saved) : (saved ?? old)) },
});

/** The graph's channels. The catalog and the history stay out, since every run loads and stores all of this. */
export const BrigadeState = z.object({
  events: list(Message, "The messages that start a run"),
  task: list(Message, "The messages that the next node is to handle"),
  followUps: list(Outgoing, "Messages for another lane or for later", (old, added) => [...old, ...added]),
  clock: z.object({ game: z.int(), turn: z.int().nullable(), phase: Phase.nullable() }).optional(),

  plan: Plan.optional().describe("The Strategy Engine's plan: the Chef and Magazzini act on it"),
  request: Units.optional().describe("The units that the Chef asks for: Magazzini bids for them"),
  bids: z.array(Bid).optional().describe("The basket that Magazzini placed"),
  stock: z
    .record(z.string(), z.number())
    .optional()
    .describe("Magazzini's count: the Chef fits the menu to it"),
  menu: z.array(MenuItem).optional().describe("The menu that the Chef saved: the door opens for it"),
  notes: z.string().optional().describe("The Evaluator's notes on the last finished turn, for the next plan"),
  nudge: Nudge.optional().describe("The Evaluator's factors on the next plan's prices and stock"),
  tickets: list(ShownTicket, "Customers' orders, each with our calls and their replies", (old, added) =>
    unionBy(added, old, ({ ticketId }) => ticketId),
  ),
  snapshot: SnapshotId,
});
export type BrigadeState = z.infer<typeof BrigadeState>;

/** What a step returns: new values for channels, and the messages that it sends. */
export type Update<State = BrigadeState> = Partial<State> & { sent?: Outgoing[] };

/** It is loose so that a `Command` can bring values for other channels too. */
export const BrigadeInput = BrigadeState.pick({ events: true }).loose();

/** Every subgraph reads and writes these, beside its role's own channels. */
export const SUBGRAPH_INPUT = { task: true, snapshot: true } as const;
/** `followUps` is not an input, since a channel that appends would double on the way back. */
export const SUBGRAPH_OUTPUT = { ...SUBGRAPH_INPUT, followUps: true } as const;
