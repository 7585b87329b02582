import { z } from "zod";
import { Topic } from "../game/offers/reader.ts";
import { Phase } from "../game/phases.ts";

function message<Type extends string, Shape extends z.ZodRawShape>(type: Type, about: string, data: Shape) {
  return z.object({ type: z.literal(type), data: z.object(data) }).describe(about);
}

const turn = z.int();
const rivalId = z.int();
const deal = z.int().describe("Its position among the turn's deals");
const Units = z.record(z.string(), z.number());

/** Everything that travels through the graph: the server's events, and what the roles tell one another. */
export const Message = z.discriminatedUnion("type", [
  message("game_started", "A turn begins", { turn_id: turn.nullable() }),
  message("game_phase_changed", "A phase begins", { phase: Phase }),
  message("game_reset", "A new game begins", {}),
  message("client_spawned", "A customer orders", { clientName: z.string(), orderText: z.string() }),
  message("preparation_complete", "A plate is ready", { dish: z.string() }),
  message("new_message", "A rival writes to us, or to everyone", {
    senderId: z.int().nullable(),
    senderName: z.string(),
    text: z.string(),
    isBroadcast: z.boolean().optional(),
  }),
  message("market_notice", "The server announces a new market entry", {}),
  message("events_missed", "Events may have been missed, as they are before a stream opens", {}),

  message("phase_overdue", "The event that ends this phase may have been lost", { turn, phase: Phase }),
  message("locate", "Work out the turn and the phase", {}),
  message("located", "The turn and the phase, as worked out after a gap", {
    gap: z.int(),
    turn: turn.nullable(),
    phase: Phase.nullable(),
    mayBeBidding: z.boolean(),
  }),
  message("phase_change", "Do what the phase calls for", { turn, phase: Phase, mayBeBidding: z.boolean() }),
  message("turn_started", "Plan the turn", { turn }),
  message("phase_directive", "The Patron sets a role to work", {
    to: z.enum(["chef", "magazzini", "pr", "evaluator"]),
    turn,
    duty: z.enum(["request", "bid", "probe", "draft", "count", "outreach", "settle", "advise"]),
    notes: z.string().optional().describe("The Evaluator's notes on the last turn"),
  }),
  message("ingredient_request", "What the planned menu needs", { ingredients: Units }),
  message("ingredient_report", "What is in stock", { missing: Units }),
  message("menu_finalized", "The menu that stock must cover", { dishes: z.int() }),
  message("menu_ready", "The menu is saved; with no dishes, the door stays shut", { dishes: z.int() }),
  message("bids_placed", "The auction has our basket", { cost: z.number() }),
  message("close_request", "Staying open would lose more than it earns", { reason: z.string() }),
  message("gather_intel", "Read what the server now shows of the rivals", { turn }),

  message("puzzle", "An order that the rules could not read", { ticketId: z.int() }),
  message("cook", "Fire the plates that waiting customers lack", {}),
  message("serve", "Serve every plate whose customer is known", {}),
  message("check_meals", "Match the tickets to the server's meals", {}),
  message("check_kitchen", "Match the plates and the stock to the server's", {}),
  message("missing_ingredients", "An order cannot be cooked from stock", { dish: z.string() }),

  message("check_market", "Look at the market, if there is cause", {}),
  message("close_market", "Book what became of a finished turn's entries", {
    turn,
    isAwaited: z.boolean().describe("The Evaluator is to settle the turn afterwards"),
  }),
  message("trade_proposal", "An offer that passed PR's triage; its terms are in `deals`", { turn, deal }),
  message("trade_decision", "Magazzini's answer to an offer", {
    turn,
    deal,
    answer: z.enum(["accept", "counter", "refuse"]),
    reason: z.string(),
  }),
  message("strategic_escalation", "A rival proposes more than a trade", { turn, rivalId, topic: Topic }),
  message("strategic_decision", "The Patron's answer to it", {
    turn,
    rivalId,
    answer: z.enum(["decline", "trade_only"]),
  }),
]);
export type Message = z.infer<typeof Message>;
export type MessageType = Message["type"];
export type MessageOf<Type extends MessageType> = Extract<Message, { type: Type }>;

export interface Outgoing {
  message: Message;
  delayMs: number;
}
// Named, so that the graph's declared type does not spell out every message for each channel.
export const Outgoing: z.ZodType<Outgoing> = z.object({
  message: Message,
  delayMs: z.number().nonnegative(),
});

/** Addresses a message; the Patron's routes say who gets it. */
export function send<Type extends MessageType>(
  type: Type,
  data: MessageOf<Type>["data"],
  delayMs = 0,
): Outgoing {
  return { message: { type, data } as Message, delayMs };
}

export function ofType<Type extends MessageType>(
  messages: readonly Message[],
  type: Type,
): MessageOf<Type>[] {
  return messages.filter((candidate): candidate is MessageOf<Type> => candidate.type === type);
}
