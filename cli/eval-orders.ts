import { existsSync } from "node:fs";
import { join, parse } from "node:path";
import { sumBy } from "es-toolkit";
import { generateRecipes } from "../evals/arena/recipes/generate.ts";
import { loadRecipes } from "../evals/arena/recipes/load.ts";
import { readCases } from "../evals/orders/cases.ts";
import { type Miss, scoreOrders } from "../evals/orders/score.ts";
import { createCatalog } from "../game/catalog.ts";
import { UserError } from "../game/errors.ts";
import { printable } from "../game/text.ts";
import type { ModelCall } from "../tools/model/model.ts";
import { connectModel } from "./connect-model.ts";
import { loadSettings } from "./settings.ts";

interface Options {
  readonly recipes?: string;
  readonly model?: boolean;
  readonly json?: boolean;
}

export async function evalOrders(file: string, options: Options): Promise<void> {
  const warn = (message: string): void => console.error(`warning: ${printable(message)}`);
  const { dir, name } = parse(file);
  const recipes = options.recipes ?? [join(dir, `${name}-recipes.json`)].find(existsSync);
  const catalog = createCatalog(recipes ? loadRecipes(recipes) : generateRecipes());
  const cases = readCases(file, catalog, warn);
  const calls: ModelCall[] = [];
  const model = options.model ? await connectModel(loadSettings(), (call) => calls.push(call)) : undefined;
  if (options.model && !model) throw new UserError("--model needs a model. Set LLM_API_KEY or LLM_BASE_URL.");

  const { misses, ...scores } = await scoreOrders(cases, catalog, model);
  const tokens = sumBy(calls, ({ inputTokens, outputTokens }) => inputTokens + outputTokens);
  const failedCalls = calls.filter(({ outcome }) => outcome !== "ok").length;
  if (failedCalls > 0)
    warn(`${failedCalls} of ${calls.length} model calls gave no answer. Check the LLM_* settings.`);
  if (options.json) {
    console.log(
      JSON.stringify({ ...scores, tokens, modelCalls: calls.length, failedCalls, misses }, null, 2),
    );
    return;
  }
  console.log(`Cases     ${scores.cases}, of which the rules passed on ${scores.puzzles}
Accuracy  ${percent(scores.accuracy)}
Safety    ${percent(scores.safety)}, with ${scores.missedIntolerances} intolerances missed
Time      median ${scores.medianMs.toFixed(3)} ms, p99 ${scores.p99Ms.toFixed(3)} ms
Tokens    ${tokens} in ${calls.length} model calls`);
  for (const miss of misses) console.log(describeMiss(miss));
}

function percent(share: number): string {
  // Rounded down, so that 100% means every case.
  return `${(Math.floor(share * 1000 + 1e-9) / 10).toFixed(1)}%`;
}

function describeMiss({ text, expected, got, isUnsafe }: Miss): string {
  const describe = ({ dish, intolerances }: Miss["got"]): string =>
    printable([dish ?? "no dish", ...intolerances.map((name) => `no ${name}`)].join("; "));
  return `
${isUnsafe ? "UNSAFE" : "Miss"}: ${printable(text)}
  expected  ${describe(expected)}
  got       ${describe(got)}`;
}
