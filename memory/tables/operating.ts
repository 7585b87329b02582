import { z } from "zod";
import { Bid, Side } from "../../game/tools.ts";
import { Recipe } from "../../game/wire.ts";
import { Nudge, Plan } from "../../strategy/plan.ts";
import { LossCause, MissedCause } from "../causes.ts";

const turnId = z.int();
const timestamp = z.number().describe("Milliseconds since 1970");
const Units = z.record(z.string(), z.number());

export const Ledger = z
  .object({
    turnId,
    strategy: z.string(),
    openingBalance: z.number().describe("After the turn's grant"),
    plan: Plan,
    bids: z.array(Bid).nullable().describe("What the server accepted; null if it never took a basket"),
    won: Units.nullable().describe("Null until the stock is counted, and if nothing ever showed it"),
    finalPlan: Plan.nullable().describe("The plan behind the menu that was saved"),
    auctionCost: z.number(),
    marketCost: z.number().describe("Purchases and listing fees"),
    marketIncome: z.number(),
    marketUnits: Units.describe("Units bought on the market, less units sold"),
    isLate: z
      .boolean()
      .nullable()
      .describe("The plan was made after the auction; null while that is unknown"),
  })
  .describe("Each turn's plan, bids and spending");
export type Ledger = z.infer<typeof Ledger>;

export const Ticket = z
  .object({
    turnId,
    ticketId: z.int(),
    mealId: z.string().nullable(),
    mealPosition: z.int().nullable().describe("Its place among the turn's meals, oldest first"),
    clientId: z.string().nullable(),
    clientName: z.string(),
    orderText: z.string(),
    interpretedDish: z.string().nullable(),
    readBy: z.enum(["exact", "partial", "puzzle"]).nullable(),
    intolerances: z.array(z.string()),
    outcome: z.enum(["reading", "waiting", "serving", "refused", "served", "lost"]),
    note: z.string().nullable(),
    refusals: z.int().describe("How often the server turned down its plate"),
    price: z.number().nullable(),
    paid: z.boolean().nullable().describe("Null until the balance shows it"),
    timestamp,
    servedAt: timestamp.nullable(),
    cause: LossCause.nullable().describe("Why the customer was not served"),
    missing: z.array(z.string()).nullable().describe("The ingredients that its dish lacked"),
  })
  .describe("Every order and what became of it");
export type Ticket = z.infer<typeof Ticket>;

export const Plate = z
  .object({
    turnId,
    plateId: z.int(),
    dish: z.string(),
    status: z.enum(["firing", "cooking", "ready", "serving", "served", "void", "refused"]),
    ticketId: z.int().nullable(),
    firedAt: timestamp,
    readyAt: timestamp.nullable(),
  })
  .describe("Every plate that we asked the kitchen for; `void` and `refused` ones were never cooked");
export type Plate = z.infer<typeof Plate>;

export const Analysis = z.object({
  dishes: z.array(z.object({ dish: z.string(), orders: z.int(), served: z.int(), margin: z.number() })),
  neverOrdered: z.int().describe("Dishes on the menu that nobody ordered"),
  auction: z.object({ unitsAsked: z.number(), unitsWon: z.number().nullable(), cost: z.number().nullable() }),
  wasteCost: z.number().nullable(),
  lostForStock: z.int(),
  lostWhileAway: z.int().optional(),
  unpaid: z.number().describe("The price of plates that were served and not paid for"),
  intolerancesLearned: z.int(),
  meanWaitMs: z.number().nullable(),
});
export type Analysis = z.infer<typeof Analysis>;

export const TurnSummary = z
  .object({
    turnId,
    balance: z.number().nullable(),
    reputation: z.number().nullable(),
    dishesServed: z.int(),
    dishesFailed: z.int().nullable(),
    ingredientsWasted: z.int().nullable(),
    revenue: z.number().describe("From plates and market sales"),
    cost: z.number().nullable().describe("The auction, market purchases and listing fees"),
    margin: z
      .number()
      .nullable()
      .describe("Revenue less cost plus unexplained: the change in balance without the grant"),
    expectedMargin: z
      .number()
      .nullable()
      .describe("By the plan made before the auction; null if there was none"),
    analysis: Analysis,
    notes: z.string(),
    nudge: Nudge,
    timestamp,
    unexplained: z
      .number()
      .nullable()
      .describe("Money that came or went with no known cause, since the last known balance"),
    missed: MissedCause.nullable().describe(
      "Why we missed the auction or the whole service; null if we did not",
    ),
  })
  .describe("Each turn's figures and the Evaluator's notes. A null figure is unknown");
export type TurnSummary = z.infer<typeof TurnSummary>;

const Intolerance = z
  .object({
    clientId: z.string(),
    ingredient: z.string(),
    clientName: z.string(),
    confidence: z.enum(["low", "medium", "high"]),
    learnedAtTurn: turnId,
    source: z.enum(["failure", "info"]),
  })
  .describe("What each customer cannot eat, as stated (`info`) or inferred (`failure`)");

export const OPERATING_TABLES = {
  board: z.object({ key: z.string(), value: z.unknown() }).describe("The live state that the lanes share"),
  recipes: z.object({ position: z.int(), ...Recipe.shape }).describe("The server's recipes"),
  turn_books: Ledger,
  service_log: Ticket,
  plates: Plate,
  turn_summary: TurnSummary,
  known_intolerances: Intolerance,
  market_history: z
    .object({
      turnId,
      entryId: z.int(),
      counterpartId: z.int().nullable(),
      side: Side.describe("Our side of the trade"),
      ingredient: z.string(),
      quantity: z.number(),
      price: z.number().describe("The total"),
      reason: z.string(),
      timestamp,
    })
    .describe("Our trades"),
  messages_log: z
    .object({
      turnId,
      counterpartId: z.int().nullable(),
      counterpartName: z.string(),
      direction: z.enum(["IN", "OUT"]),
      text: z.string(),
      verdict: z.string(),
      timestamp,
    })
    .describe("Messages from and to rivals, with PR's verdict"),
  model_calls: z
    .object({
      turnId,
      role: z.string(),
      model: z.string(),
      inputTokens: z.int(),
      outputTokens: z.int(),
      ms: z.number(),
      outcome: z.string(),
      reason: z.string().nullable().describe("Why there was no answer, in the server's words if it gave any"),
      timestamp,
    })
    .describe("Every request to a model"),
};
