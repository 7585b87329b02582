import { registry } from "@langchain/langgraph/zod";
import { unionBy } from "es-toolkit";
import { z } from "zod";
import { Phase } from "../game/phases.ts";
import { Bid, MenuItem } from "../game/tools.ts";
import { Plan } from "../strategy/plan.ts";
import { Message, Outgoing } from "./messages.ts";
import { LANES } from "./routes.ts";
import { Ticket } from "./tables/operating.ts";

/** A channel that starts empty. With `merge`, parallel branches may write to it. */
function list<Item>(
  item: z.ZodType<Item>,
  about: string,
  merge?: (old: Item[], added: Item[]) => Item[],
): z.ZodType<Item[], Item[]> {
  const schema = z.array(item).describe(about);
  registry.add(schema, { default: () => [], reducer: merge && { fn: merge } });
  return schema as z.ZodType<Item[], Item[]>;
}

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
  events: list(Message, "The batch that starts a run; all of one lane"),
  lane: z.enum(LANES).optional().describe("The lane that this run belongs to"),
  inbox: list(Message, "Messages that the Patron has yet to hand out in this run"),
  task: list(Message, "The messages that the current role is handling; all of one type"),
  sent: list(Outgoing, "What that role sends back through the Patron", (old, added) => [...old, ...added]),
  followUps: list(Outgoing, "Messages for another lane or for later, which the bridge brings back"),
  clock: z.object({ game: z.int(), turn: z.int().nullable(), phase: Phase.nullable() }).optional(),

  plan: Plan.optional().describe(
    "This turn's plan. The Chef and Magazzini act on it, so an edit takes effect",
  ),
  notes: z.string().optional().describe("The Evaluator's notes on the last turn"),
  bids: z.array(Bid).optional().describe("The basket that the server accepted"),
  stock: z.record(z.string(), z.number()).optional().describe("The stock as Magazzini last counted it"),
  menu: z.array(MenuItem).optional().describe("The menu as the Chef last saved it"),
  tickets: list(Ticket, "The tickets that this run touched", (old, added) =>
    unionBy(added, old, ({ ticketId }) => ticketId),
  ),
  snapshot: SnapshotId,
});
export type BrigadeState = z.infer<typeof BrigadeState>;
export type BrigadeUpdate = Partial<BrigadeState>;

export const BrigadeInput = BrigadeState.pick({ events: true });

/** A subgraph's edge. `sent` is only in the output, since a channel that appends would double on the way back. */
export const RoleInput = BrigadeState.pick({ task: true, plan: true, snapshot: true });
export const RoleOutput = BrigadeState.pick({
  sent: true,
  bids: true,
  stock: true,
  menu: true,
  snapshot: true,
});
