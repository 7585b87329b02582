import { type AnyToolCall, basketCost, isKnownCall, type MenuItem } from "../../game/tools.ts";
import type { RowOf } from "../../memory/tables/tables.ts";
import type { Update } from "../../nodes/state.ts";
import type { Decision } from "./format.ts";

export type Choice = Pick<Decision, "kind" | "choices">;

function one(kind: Choice["kind"], subject: string, choice: string): Choice {
  return { kind, choices: { [subject]: choice } };
}

function prices(menu: readonly MenuItem[]): Choice["choices"] {
  return Object.fromEntries(menu.map(({ name, price }) => [name, String(price)]));
}

export function choiceInCall(call: AnyToolCall, phase: string | null): Choice {
  if (!isKnownCall(call)) return one("call", `${call.name} ${JSON.stringify(call.args)}`, "call");
  const { name, args } = call;
  switch (name) {
    case "closed_bid": {
      const lots = new Map<string, string>();
      for (const { ingredient, quantity, bid } of args.bids) {
        lots.set(ingredient, [lots.get(ingredient) ?? [], `${quantity} at ${bid}`].flat().join(", "));
      }
      return { kind: "bids", choices: Object.fromEntries(lots) };
    }
    case "save_menu":
      return { kind: "menu", choices: prices(args.items) };
    case "update_restaurant_is_open":
      return one("door", `in ${phase}`, args.is_open ? "open" : "close");
    case "prepare_dish":
      return one("cook", args.dish_name, "cook");
    case "serve_dish":
      return one("serve", `${args.dish_name} to customer ${args.client_id}`, "serve");
    case "create_market_entry":
      return one("trade", `${args.side} ${args.quantity} ${args.ingredient_name}`, `list at ${args.price}`);
    case "execute_transaction":
      return one("trade", `entry ${args.market_entry_id}`, "take");
    case "delete_market_entry":
      return one("trade", `entry ${args.market_entry_id}`, "withdraw");
    case "send_message":
      return one("message", `to ${args.recipient_id}: ${args.text}`, "send");
  }
}

export function choicesInUpdate(step: string, { plan, tickets = [] }: Update): Choice[] {
  if (step === "strategy" && plan)
    return [{ kind: "plan", choices: { cost: String(basketCost(plan.bids)), ...prices(plan.menu) } }];
  return tickets.flatMap(({ clientName, orderText, interpretedDish, outcome }) => {
    if (outcome === "reading" || outcome === "lost") return [];
    const dish = outcome === "refused" ? "refuse" : interpretedDish;
    return dish ? one("order", `${clientName}: ${orderText}`, dish) : [];
  });
}

export function choicesInMail(letters: readonly RowOf<"messages_log">[]): Choice[] {
  return letters.map(({ counterpartName, text, verdict }) =>
    one("verdict", `${counterpartName}: ${text}`, verdict),
  );
}
