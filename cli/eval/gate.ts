import { existsSync } from "node:fs";
import { join } from "node:path";
import { sumBy, upperFirst } from "es-toolkit";
import { checkGate, renewGate } from "../../evals/gate/gate.ts";
import { readRegressions } from "../../evals/gate/regressions.ts";
import { describeReplay } from "../../evals/replay/describe.ts";
import { scoreRoles } from "../../evals/roles/score.ts";
import { acceptedPrompts, acceptPrompts, EVALS, shippedCases } from "../../evals/roles/shipped.ts";
import { counted } from "../../game/figures.ts";
import { printable } from "../../game/text.ts";
import { changedPrompts, ROLE_NAMES } from "../../nodes/prompts.ts";
import { print, printJson } from "../terminal.ts";
import { loadUserCode } from "./user-code.ts";

/** The project's own recorded game is in a clone, and not in the installed package. */
const OWN_GAME = join(EVALS, "gate");
const SHOWN_OF_A_CHECK = 8;

interface Check {
  readonly name: string;
  readonly failures: readonly string[];
  /** What to do if it fails. */
  readonly advice?: string;
}

export async function evalGate(
  folder: string | undefined,
  options: { renew?: boolean; json?: boolean },
): Promise<void> {
  const regressions = readRegressions(folder);
  const code = await loadUserCode();
  const hasOwnGame = existsSync(OWN_GAME);
  if (options.renew) {
    if (changedPrompts(acceptedPrompts()).length > 0) acceptPrompts();
    if (hasOwnGame) await renewGate(OWN_GAME);
    for (const regression of regressions) await regression.renew?.(code);
  }

  const checks: Check[] = [checkPrompts(), await checkLabelledCases()];
  const renewal = "If the change is intended, run the gate with --renew, and commit what it rewrites.";
  if (hasOwnGame) {
    const { replay, failures } = await checkGate(OWN_GAME);
    if (failures.length > 0 && !options.json) print(`${describeReplay(replay)}\n`);
    checks.push({
      name: `The recorded game, ${counted(replay.decisions, "decision")}`,
      failures,
      advice: renewal,
    });
  }
  for (const { path, check, renew } of regressions)
    checks.push({ name: path, failures: await check(code), advice: renew && renewal });

  const ok = checks.every(({ failures }) => failures.length === 0);
  process.exitCode = ok ? 0 : 1;
  if (options.json)
    return printJson({ ok, checks: checks.map(({ name, failures }) => ({ name, failures })) });
  print([...checks.flatMap(describeCheck), "", `The gate ${ok ? "passes" : "fails"}.`].join("\n"));
}

function checkPrompts(): Check {
  return {
    name: "The prompts",
    failures: changedPrompts(acceptedPrompts()).map(
      (role) => `${upperFirst(ROLE_NAMES[role])}'s prompt has changed.`,
    ),
    advice: "Judge it with `opuscoli eval roles --model`. To accept it, run the gate with --renew.",
  };
}

async function checkLabelledCases(): Promise<Check> {
  const scores = await scoreRoles(shippedCases().filter(({ needsModel }) => !needsModel));
  return {
    name: `${sumBy(scores, ({ cases }) => cases)} model-labelled cases, by rules alone`,
    failures: scores.flatMap(({ role, misses }) =>
      misses.map(({ about, expected, got }) => `${role}, "${about}": expected ${expected}, got ${got}`),
    ),
  };
}

function describeCheck({ name, failures, advice }: Check): string[] {
  if (failures.length === 0) return [`ok    ${printable(name)}`];
  const more = failures.length - SHOWN_OF_A_CHECK;
  const details = [
    ...failures.slice(0, SHOWN_OF_A_CHECK),
    more > 0 && `And ${more} more; --json lists them all.`,
    advice,
  ];
  return [`fail  ${printable(name)}`, ...details.flatMap((line) => (line ? `      ${printable(line)}` : []))];
}
