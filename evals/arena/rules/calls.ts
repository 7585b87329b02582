import { uniqBy } from "es-toolkit";
import { phaseAllows } from "../../../game/phases.ts";
import { TOOL_SCHEMAS, type ToolArgs, type ToolCall, type ToolName } from "../../../game/tools.ts";
import { changedCall, refusalOf } from "../changes/apply.ts";
import { callExtension } from "../extension.ts";
import { hearSeat } from "../rivals/traders.ts";
import { recordBid } from "./auction.ts";
import type { Audit } from "./audit.ts";
import { prepareDish, type Refusal, serveDish } from "./kitchen.ts";
import { deliverMessage, listEntry, takeEntry, withdrawEntry } from "./market.ts";
import type { Game, Team } from "./state.ts";
import { findTeam, teamOf } from "./table.ts";

export interface ToolResult {
  readonly isError: boolean;
  readonly text: string;
}

const DONE: ToolResult = { isError: false, text: "Done" };

function placeBids(game: Game, team: Team, { bids }: ToolArgs<"closed_bid">): Refusal {
  if (bids.some(({ ingredient }) => !game.catalog.ingredients.includes(ingredient)))
    return "ingredient not found";
  for (const replaced of team.bids) recordBid(game, team, replaced, 0, "CANCELLED");
  team.bids = bids;
  return undefined;
}

function saveMenu({ catalog }: Game, team: Team, { items }: ToolArgs<"save_menu">): Refusal {
  const unknown = items.find(({ name }) => !catalog.byName.has(name));
  if (unknown) return `Recipe not found: ${unknown.name}`;
  team.menu = uniqBy(items, ({ name }) => name);
  return undefined;
}

function sendMessage(game: Game, team: Team, { recipient_id, text }: ToolArgs<"send_message">): Refusal {
  const recipient = findTeam(game, recipient_id);
  if (!recipient) return "Recipient not found";
  team.audit.messagesSent += 1;
  if (recipient.rival === null) deliverMessage(game, team.id, recipient_id, text);
  else hearSeat(game, recipient, team.id, text);
  return undefined;
}

function applyCall(game: Game, team: Team, { name, args }: ToolCall): Refusal {
  switch (name) {
    case "closed_bid":
      return placeBids(game, team, args);
    case "save_menu":
      return saveMenu(game, team, args);
    case "prepare_dish":
      return prepareDish(game, team, args);
    case "serve_dish":
      return serveDish(game, team, args);
    case "create_market_entry": {
      const { ingredient_name: ingredient, ...terms } = args;
      return listEntry(game, team, { ...terms, ingredient });
    }
    case "execute_transaction":
      return takeEntry(game, team, args.market_entry_id);
    case "delete_market_entry":
      return withdrawEntry(game, team, args.market_entry_id);
    case "send_message":
      return sendMessage(game, team, args);
    case "update_restaurant_is_open":
      team.isOpen = args.is_open;
      return undefined;
  }
}

function wrongPhase({ state }: Game, name: ToolName): string {
  if (name === "closed_bid") return "Cannot place bid in this phase";
  if (name === "prepare_dish") return "Cannot prepare dishes outside of serving phase";
  if (name === "update_restaurant_is_open" && state.phase === "serving") {
    return "Cannot open restaurant during serving phase, you can only close it";
  }
  return `Cannot use ${name} in this phase`;
}

/** Calls a tool at the present game time. The events that it causes come with the next `advanceTo`. */
export function callTool(game: Game, restaurantId: number, name: string, args: unknown): ToolResult {
  const team = teamOf(game, restaurantId);
  function refuse(reason: keyof Audit["refused"], text: string): ToolResult {
    team.audit.refused[reason] += 1;
    return { isError: true, text };
  }
  const extended = callExtension(game, team, name, args);
  if (extended) return extended.refusal ? refuse("other", extended.refusal) : DONE;
  if (!Object.hasOwn(TOOL_SCHEMAS, name)) return refuse("schema", `MCP error -32602: Tool ${name} not found`);
  const received = changedCall(game, { name, args });
  if (received.refusal) return refuse("other", received.refusal);
  const { data, error } = TOOL_SCHEMAS[name as ToolName].safeParse(received.args);
  if (error) return refuse("schema", `MCP error -32602: Input validation error: ${error.message}`);
  const call = { name, args: data } as ToolCall;
  if (!phaseAllows(game.state.phase, call)) return refuse("phase", wrongPhase(game, call.name));
  const refusal = refusalOf(game, team, call) ?? applyCall(game, team, call);
  return refusal ? refuse("other", refusal) : DONE;
}
