import { INSTRUCTIONS as evaluator } from "./evaluator/advice.ts";
import { INSTRUCTIONS as maitre } from "./maitre/ask-model.ts";
import { INSTRUCTIONS as patron } from "./patron/escalation.ts";
import { INSTRUCTIONS as pr } from "./pr/consult.ts";

/** What each role tells its model. A recording and the gate keep a copy, to notice a change. */
export const PROMPTS = { maitre, pr, evaluator, patron };
export type PromptedRole = keyof typeof PROMPTS;

export const ROLE_NAMES: Readonly<Record<PromptedRole, string>> = {
  maitre: "the Maître",
  pr: "PR",
  evaluator: "the Evaluator",
  patron: "the Patron",
};

/** The roles whose prompt is no longer the one in `earlier`. */
export function changedPrompts(earlier: Readonly<Record<string, string | undefined>>): PromptedRole[] {
  const roles = Object.keys(PROMPTS) as PromptedRole[];
  return roles.filter((role) => (earlier[role] ?? PROMPTS[role]) !== PROMPTS[role]);
}
