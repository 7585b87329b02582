import { omitBy } from "es-toolkit";
import type { Limits } from "../../game/limits.ts";
import { withoutLimits } from "../../game/limits.ts";
import { describeLimits } from "../../game/standing-orders.ts";
import { printable } from "../../game/text.ts";
import { limitsAt } from "../../memory/limits.ts";
import type { GameMemory } from "../../memory/memory.ts";
import type { ListTool } from "../../strategy/rule-search/lists.ts";
import { excerpt } from "../../tools/game/intake.ts";

const MAX_QUOTE_LENGTH = 160;
const MOST_NAMED = 5;

const quote = (reason: string): string => `"${printable(reason).slice(0, MAX_QUOTE_LENGTH)}"`;

function inWords(limits: Partial<Limits>): string {
  const phrases = describeLimits(limits);
  const more = phrases.length > MOST_NAMED ? [`and ${phrases.length - MOST_NAMED} more`] : [];
  return [...phrases.slice(0, MOST_NAMED), ...more].join("; ");
}

function learnedLastTurn({ tables, liveState }: GameMemory): Partial<Limits> {
  return limitsAt(tables, (liveState.turn ?? 0) - 1).learned;
}

/** Keeps what a search has found. A limit that was dropped and found again within a turn is no news. */
export function learn(memory: GameMemory, learned: Partial<Limits>, tool: ListTool, reason: string): void {
  const news = inWords(withoutLimits(withoutLimits(learned, memory.limits.learned), learnedLastTurn(memory)));
  memory.limits.set({ learned });
  if (!news) return;
  memory.notify({
    kind: "new_rule",
    subject: `${news}, turn ${memory.liveState.turn}`,
    text: `The server has a new rule: ${news}. It refused ${tool.name} with ${quote(reason)}. Opuscoli now plans within the rule, and tests it each turn; \`opuscoli set\` lists it.`,
  });
}

/** Once the turn's menu and bids stand, so that a limit which has only moved is not called lifted. */
export function announceLifted(memory: GameMemory): void {
  const { learned } = memory.limits;
  const hasMoved = (value: unknown, name: keyof Limits): boolean => !Array.isArray(value) && name in learned;
  const lifted = inWords(omitBy(withoutLimits(learnedLastTurn(memory), learned), hasMoved));
  if (!lifted) return;
  memory.notify({
    kind: "rule_lifted",
    subject: `${lifted}, turn ${memory.liveState.turn}`,
    text: `The server has lifted a rule: ${lifted}. Opuscoli plans without it again.`,
  });
}

export function announceFailure({ notify, limits }: GameMemory, tool: ListTool, reason: string): void {
  const effect =
    tool.name === "save_menu"
      ? "Until it takes one, stock is bought only for the dishes of the menu that it still holds"
      : "Until it takes one, there is no stock from the auction";
  const orders =
    describeLimits(limits.ordered).length > 0 ? ", and whether a standing order is in the way" : "";
  notify({
    kind: "refused_call",
    // A number in the words may differ from one refusal to the next.
    subject: `${tool.name}: ${quote(reason.replace(/\d+/g, "N"))}`,
    text: `The server refuses every ${tool.name} that was tried, with ${quote(reason)}. ${effect}. Opuscoli keeps trying. Check the organisers' announcements${orders}.`,
  });
}

export function announceNewForm({ notify }: GameMemory, tool: string, listedAs: string): void {
  const name = quote(listedAs);
  notify(
    listedAs === tool
      ? {
          kind: "new_rule",
          subject: `the arguments of ${tool}`,
          text: `The server has changed the arguments of ${tool}. Opuscoli now sends them as its schema shows, and they are accepted. \`opuscoli doctor\` shows which tools differ.`,
        }
      : {
          kind: "unknown_tool",
          subject: excerpt(listedAs),
          text: `The server lists ${name} in place of ${tool}, with the same arguments. Opuscoli calls it when ${tool} is refused. Check that it does the same.`,
        },
  );
}
