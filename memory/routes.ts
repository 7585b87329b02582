import type { Message, MessageType } from "./messages.ts";

export const ROLES = ["strategy", "chef", "magazzini", "maitre", "brigata", "pr", "evaluator"] as const;
export type Role = (typeof ROLES)[number];

/** Each lane runs one batch at a time on a thread of its own, so none waits for another's work. */
export const LANES = [
  "phase",
  "turn",
  "orders",
  "plates",
  "rounds",
  "puzzles",
  "market",
  "talk",
  "intel",
] as const;
export type Lane = (typeof LANES)[number];

/** The spec's four priorities. The lowest number goes first. */
const [EVENT, PIPELINE, NORMAL, ESCALATION] = [0, 1, 5, 9];

export interface Route {
  readonly lane: Lane;
  readonly to: Role | "patron";
  readonly priority: number;
}

const ROUTES: Record<Exclude<MessageType, "phase_directive">, readonly [Lane, Route["to"], number]> = {
  game_started: ["phase", "patron", EVENT],
  game_phase_changed: ["phase", "patron", EVENT],
  game_reset: ["phase", "patron", EVENT],
  events_missed: ["phase", "patron", EVENT],
  phase_overdue: ["phase", "patron", EVENT],
  located: ["phase", "patron", EVENT],

  locate: ["turn", "patron", EVENT],
  phase_change: ["turn", "patron", EVENT],
  turn_started: ["turn", "strategy", EVENT],
  ingredient_request: ["turn", "magazzini", PIPELINE],
  bids_placed: ["turn", "patron", PIPELINE],
  ingredient_report: ["turn", "chef", PIPELINE],
  menu_ready: ["turn", "patron", PIPELINE],
  close_request: ["turn", "patron", PIPELINE],

  client_spawned: ["orders", "maitre", EVENT],
  cook: ["orders", "maitre", NORMAL],
  puzzle: ["puzzles", "maitre", NORMAL],
  preparation_complete: ["plates", "brigata", EVENT],
  serve: ["plates", "brigata", NORMAL],
  check_meals: ["rounds", "maitre", PIPELINE],
  check_kitchen: ["rounds", "brigata", NORMAL],

  missing_ingredients: ["market", "magazzini", PIPELINE],
  menu_finalized: ["market", "magazzini", NORMAL],
  market_notice: ["market", "magazzini", NORMAL],
  check_market: ["market", "magazzini", NORMAL],
  close_market: ["market", "magazzini", NORMAL],
  trade_proposal: ["market", "magazzini", NORMAL],

  trade_decision: ["talk", "pr", PIPELINE],
  new_message: ["talk", "pr", NORMAL],
  strategic_decision: ["talk", "pr", NORMAL],
  strategic_escalation: ["talk", "patron", ESCALATION],
  gather_intel: ["intel", "strategy", NORMAL],
};

export function routeOf(message: Message): Route {
  if (message.type === "phase_directive") {
    const { to } = message.data;
    return { lane: to === "pr" ? "talk" : "turn", to, priority: PIPELINE };
  }
  const [lane, to, priority] = ROUTES[message.type];
  return { lane, to, priority };
}
