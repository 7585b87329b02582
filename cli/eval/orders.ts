import { existsSync } from "node:fs";
import { join, parse } from "node:path";
import { generateRecipes } from "../../evals/arena/recipes/generate.ts";
import { loadRecipes } from "../../evals/arena/recipes/load.ts";
import { readCases } from "../../evals/orders/cases.ts";
import { describeAnswer, type Miss, scoreOrders } from "../../evals/orders/score.ts";
import { SAMPLE_ORDERS } from "../../evals/roles/shipped.ts";
import { usageOf } from "../../evals/roles/usage.ts";
import { createCatalog } from "../../game/catalog.ts";
import { printable } from "../../game/text.ts";
import { print, printJson, warn } from "../terminal.ts";
import { connectMeteredModel, warnOfFailures } from "./metered-model.ts";

interface Options {
  readonly recipes?: string;
  readonly model?: boolean;
  readonly json?: boolean;
}

export async function evalOrders(given: string | undefined, options: Options): Promise<void> {
  const file = given ?? SAMPLE_ORDERS;
  const { dir, name } = parse(file);
  const recipes = options.recipes ?? [join(dir, `${name}-recipes.json`)].find(existsSync);
  const catalog = createCatalog(recipes ? loadRecipes(recipes) : generateRecipes());
  const cases = readCases(file, catalog, warn);
  const model = options.model ? await connectMeteredModel() : undefined;

  const { misses, ...scores } = await scoreOrders(cases, catalog, model);
  const { tokens, calls, failedCalls } = usageOf(model?.calls ?? []);
  warnOfFailures(model, warn);
  if (options.json) return printJson({ ...scores, tokens, modelCalls: calls, failedCalls, misses });
  console.log(`Cases     ${scores.cases}, of which the rules passed on ${scores.puzzles}
Accuracy  ${percent(scores.accuracy)}
Safety    ${percent(scores.safety)}, with ${scores.missedIntolerances} intolerances missed
Time      median ${scores.medianMs.toFixed(3)} ms, p99 ${scores.p99Ms.toFixed(3)} ms
Tokens    ${tokens} in ${calls} model calls`);
  for (const miss of misses) print(describeMiss(miss));
}

function percent(share: number): string {
  // Rounded down, so that 100% means every case.
  return `${(Math.floor(share * 1000 + 1e-9) / 10).toFixed(1)}%`;
}

function describeMiss({ text, expected, got, isUnsafe }: Miss): string {
  return `
${isUnsafe ? "UNSAFE" : "Miss"}: ${printable(text)}
  expected  ${printable(describeAnswer(expected))}
  got       ${printable(describeAnswer(got))}`;
}
