import { z } from "zod";
import { Topic } from "../game/offers/reader.ts";
import { Phase } from "../game/phases.ts";
import { StandingOrders } from "../game/standing-orders.ts";
import type { Route } from "./routes.ts";

function declare<const Where extends Route, Shape extends z.ZodRawShape>(
  about: string,
  route: Where,
  shape: Shape,
): { about: string; route: Where; data: z.ZodObject<Shape> } {
  return { about, route, data: z.object(shape) };
}

const turn = z.int();
const rivalId = z.int();
const deal = z.int().describe("Its position among the turn's deals");
const TIME = { lane: "phase", to: "timekeeper", priority: "event" } as const;
const TURN = { lane: "turn", priority: "pipeline" } as const;
const MARKET = { lane: "market", to: "magazzini" } as const;
const TALK = { lane: "talk", batch: "together" } as const;

/** Everything that travels through the graph. The routing and the graph's edges are derived from this. */
// biome-ignore format: it reads as a table, with what a message means above where it goes and what it holds
export const MESSAGES = {
  game_started: declare("A turn begins",
    TIME, { turn_id: turn.nullable() }),
  game_phase_changed: declare("A phase begins",
    TIME, { phase: Phase }),
  game_reset: declare("A new game begins",
    TIME, {}),
  another_game: declare("The balances show that a new game began while we were away from this one",
    TIME, { game: z.int() }),
  events_missed: declare("Events may have been missed, as they are before a stream opens",
    TIME, {}),
  unknown_phase: declare("A phase begins that the rules do not list",
    TIME, { name: z.string() }),
  phase_overdue: declare("The event that ends this phase may have been lost",
    TIME, { turn, phase: Phase }),
  resync: declare("Work out the turn and the phase",
    { lane: "turn", to: "resync", priority: "event", repeats: true }, {}),
  resynced: declare("The turn and the phase, as worked out after a gap",
    TIME, { gap: z.int(), turn: turn.nullable(), phase: Phase.nullable(), mayBeBidding: z.boolean() }),
  phase_change: declare("Set the work that this phase calls for",
    { ...TIME, from: "timekeeper", to: "agenda" }, { turn, phase: Phase, mayBeBidding: z.boolean() }),
  standing_orders: declare("A person's standing orders, as the player starts and whenever they change",
    { ...TIME, to: "agenda" }, { orders: StandingOrders }),

  turn_started: declare("Plan the turn",
    { lane: "turn", to: "strategy", priority: "event" }, { turn }),
  limits_changed: declare("The limits, the recipes or the strategy have changed: plan again what can still be changed",
    { lane: "turn", to: "strategy", priority: "event" }, {}),
  phase_directive: declare("`plan` is made: ask for what it needs",
    { ...TURN, from: "strategy", to: "chef", step: "request_ingredients" }, {}),
  auction_open: declare("Prove the menu again, and bid. With `probe`, only the bid can tell whether the auction is open",
    { ...TURN, to: "chef", step: "draft_menu" }, { probe: z.boolean() }),
  ingredient_request: declare("The menu is drafted: bid for `request`, if the auction is open. A new plan's basket replaces the last",
    { ...TURN, from: "chef", to: "magazzini", step: "place_bids" },
    { probe: z.boolean().optional(), isNewPlan: z.boolean().optional() }),
  bids_placed: declare("The auction has `bids`",
    { ...TURN, from: "magazzini", to: "door" }, {}),
  auction_closed: declare("Count what we won",
    { ...TURN, to: "magazzini", step: "count_stock" }, {}),
  stock_changed: declare("A trade has changed the stock",
    { ...TURN, to: "magazzini", step: "report_stock" }, {}),
  state_edited: declare("A person has edited `plan`, `stock` or `menu` since the menu was saved",
    { ...TURN, to: "magazzini", step: "report_stock" }, {}),
  ingredient_report: declare("`stock` is counted: fit the menu to it",
    { ...TURN, from: "magazzini", to: "chef", step: "revise_menu" }, {}),
  menu_ready: declare("`menu` is saved: open if any of it can be cooked",
    { ...TURN, from: "chef", to: "door" }, {}),
  close_request: declare("Staying open would lose more than it earns",
    { ...TURN, to: "door" }, { reason: z.string() }),
  turn_ended: declare("Close the books of every turn that has ended",
    { ...TURN, to: "evaluator", step: "close_books" }, { turn }),
  advice_wanted: declare("Ask the model what it makes of the turn",
    { ...TURN, to: "evaluator", step: "advise" }, { turn }),

  client_spawned: declare("A customer orders",
    { lane: "orders", to: "maitre", priority: "event", batch: "parallel" },
    { clientName: z.string(), orderText: z.string() }),
  unread_order: declare("The rules could not read an order",
    { lane: "unread", to: "maitre", batch: "parallel" }, { ticketId: z.int() }),
  cook: declare("Fire the plates that waiting customers lack",
    { lane: "orders", to: "maitre" }, {}),
  preparation_complete: declare("A plate is ready",
    { lane: "plates", to: "brigata", priority: "event", batch: "together" }, { dish: z.string() }),
  serve: declare("Serve every plate whose customer is known",
    { lane: "plates", to: "brigata" }, {}),
  check_meals: declare("Match the tickets to the server's meals",
    { lane: "reconcile", to: "maitre", priority: "pipeline", repeats: true }, {}),
  check_kitchen: declare("Match the plates and the stock to the server's",
    { lane: "reconcile", to: "brigata", repeats: true }, {}),

  missing_ingredients: declare("An order cannot be cooked from stock",
    { ...MARKET, step: "survey_market", priority: "pipeline", batch: "together" }, { dish: z.string() }),
  market_notice: declare("The server announces a new market entry",
    { ...MARKET, step: "survey_market", batch: "together" }, {}),
  check_market: declare("Look at the market, if there is cause",
    { ...MARKET, step: "judge_offers", repeats: true }, {}),
  close_market: declare("Book what became of a finished turn's entries. If `isAwaited`, its books close next",
    { ...MARKET, step: "close_market", batch: "together" }, { turn, isAwaited: z.boolean() }),

  new_message: declare("A rival writes to us, or to everyone",
    { ...TALK, to: "pr", step: "screen_messages" },
    { senderId: rivalId.nullable(), senderName: z.string(), text: z.string(), isBroadcast: z.boolean().optional() }),
  outreach: declare("Ask rivals for what the auction left us short of",
    { ...TALK, to: "pr", step: "reach_out", priority: "pipeline" }, {}),
  trade_proposal: declare("An offer has passed PR's triage; its terms are in the `deals` table",
    { ...TALK, from: "pr", to: "magazzini", step: "judge_offers" }, { turn, deal }),
  trade_decision: declare("Magazzini's answer to an offer",
    { ...TALK, from: "magazzini", to: "pr", step: "draft_replies", priority: "pipeline" },
    { turn, deal, answer: z.enum(["accept", "counter", "refuse"]), reason: z.string() }),
  strategic_escalation: declare("A rival proposes more than a trade",
    { lane: "talk", from: "pr", to: "escalation", priority: "escalation" }, { turn, rivalId, topic: Topic }),
  strategic_decision: declare("The Patron's answer to such a proposal",
    { ...TALK, from: "escalation", to: "pr", step: "draft_replies" },
    { turn, rivalId, answer: z.enum(["decline", "trade_only"]) }),

  gather_intel: declare("Read what the server now shows of the rivals",
    { lane: "intel", to: "strategy" }, { turn }),
  other_event: declare("An event that the rules do not list. An extension's node may take it",
    { lane: "other", to: "agenda" }, { name: z.string(), payload: z.unknown().optional() }),
};

export type MessageType = keyof typeof MESSAGES;
export type DataOf<Type extends MessageType> = z.infer<(typeof MESSAGES)[Type]["data"]>;
export type Message = { [Type in MessageType]: { type: Type; data: DataOf<Type> } }[MessageType];
export type MessageOf<Type extends MessageType> = Extract<Message, { type: Type }>;

export const MESSAGE_TYPES = Object.keys(MESSAGES) as MessageType[];
export const ROUTES: readonly Route[] = Object.values(MESSAGES).map(({ route }) => route);

const schemas = Object.entries(MESSAGES).map(([type, { about, data }]) =>
  z.object({ type: z.literal(type), data }).describe(about),
);
export const Message = z.discriminatedUnion("type", schemas as [(typeof schemas)[0]]) as z.ZodType<Message>;

/** A message on its way: it is due after `delayMs`. */
export interface Outgoing {
  message: Message;
  delayMs: number;
}
export const Outgoing: z.ZodType<Outgoing> = z.object({
  message: Message,
  delayMs: z.number().nonnegative(),
});

export function outgoing<Type extends MessageType>(type: Type, data: DataOf<Type>, delayMs = 0): Outgoing {
  return { message: { type, data } as Message, delayMs };
}

export function routeOf({ type }: Pick<Message, "type">): Route {
  return MESSAGES[type].route;
}

/** The lane of a run, going by its messages. */
export function laneOf([first]: readonly Message[]): Route["lane"] | undefined {
  return first && routeOf(first).lane;
}

export function ofType<Type extends MessageType>(
  messages: readonly Message[],
  type: Type,
): MessageOf<Type>[] {
  return messages.filter((candidate): candidate is MessageOf<Type> => candidate.type === type);
}
