import { upperFirst } from "es-toolkit";
import { counted, figure } from "../../game/figures.ts";
import { ROLE_NAMES } from "../../nodes/prompts.ts";
import type { Usage } from "../roles/usage.ts";
import { tabulate } from "../table.ts";
import type { RoleReplay } from "./questions.ts";
import { excerpt } from "./text.ts";

const SHOWN_FOR_A_ROLE = 4;
const HEAD = ["Role", "Prompt", "Questions", "New", "Changed answers", "Tokens", "Seconds"];

function row({ role, isPromptChanged, questions, newQuestions, recorded, replayed }: RoleReplay): string[] {
  const both = (show: (usage: Usage) => string): string =>
    replayed ? `${show(recorded)} → ${show(replayed)}` : show(recorded);
  return [
    role,
    isPromptChanged ? "changed" : "same",
    ...[questions, newQuestions, replayed?.changedAnswers.length].map(figure),
    both(({ tokens }) => figure(tokens)),
    both(({ ms }) => (ms / 1000).toFixed(1)),
  ];
}

function describeAnswers({ role, replayed }: RoleReplay): string[] {
  const changed = replayed?.changedAnswers ?? [];
  const show = (value: unknown, length = 200): string =>
    value === null ? "no answer" : excerpt(JSON.stringify(value), length);
  const lines = changed
    .slice(0, SHOWN_FOR_A_ROLE)
    .flatMap(({ turn, data, recorded, replayed }) => [
      `  ${`turn ${turn}`.padEnd(8)}  ${show(data, 66)}`,
      `  recorded  ${show(recorded)}`,
      `  replayed  ${show(replayed)}`,
    ]);
  return changed.length > 0
    ? [[`${upperFirst(ROLE_NAMES[role])}: ${counted(changed.length, "changed answer")}`, ...lines].join("\n")]
    : [];
}

function describePrompt({ role, isPromptChanged, questions, replayed }: RoleReplay): string[] {
  if (!isPromptChanged) return [];
  const advice =
    questions === 0
      ? "Nothing here asks it."
      : replayed
        ? ""
        : "Its recorded answers were used again, so they cannot show the change. Add --model to ask again.";
  const parts = [
    `${upperFirst(ROLE_NAMES[role])}'s prompt has changed since this was recorded.`,
    advice,
    "`opuscoli eval roles --model` says whether it is better.",
  ];
  return [parts.filter(Boolean).join(" ")];
}

/** Paragraphs on the questions to a model. There are none if nothing asks it and no prompt has changed. */
export function describeRoles(roles: readonly RoleReplay[]): string[] {
  if (roles.length === 0) return [];
  return [
    tabulate(HEAD, roles.map(row)),
    ...roles.flatMap(describeAnswers),
    ...roles.flatMap(describePrompt),
  ];
}
