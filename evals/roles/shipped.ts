import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { z } from "zod";
import { createCatalog } from "../../game/catalog.ts";
import { UserError } from "../../game/errors.ts";
import { createOfferReader } from "../../game/offers/reader.ts";
import { PROMPTS, type PromptedRole } from "../../nodes/prompts.ts";
import { loadRecipes } from "../arena/recipes/load.ts";
import { readJson, readJsonLines } from "../files.ts";
import { readCases } from "../orders/cases.ts";
import { createOrderJudge } from "../orders/score.ts";
import type { RoleCase } from "./case.ts";
import { evaluatorCase, TurnCase } from "./evaluator.ts";
import { maitreCase } from "./maitre.ts";
import { ProposalCase, patronCase } from "./patron.ts";
import { MessageCase, prCase } from "./pr.ts";

/** The package's own folder, whether this runs from source or from the bundle. */
export const EVALS = join(dirname(createRequire(import.meta.url).resolve("opuscoli/package.json")), "evals");
export const SAMPLE_ORDERS = join(EVALS, "orders/sample.jsonl");
const inCases = (name: string): string => join(EVALS, "roles/cases", name);

/** In place of a warning, where going on would give a false result. */
export function refuse(message: string): never {
  throw new UserError(message);
}

/** The cases that come with Opuscoli. A model wrote and labelled them, over invented recipes. */
export function shippedCases(): RoleCase[] {
  const catalog = createCatalog(loadRecipes(join(EVALS, "orders/sample-recipes.json")));
  const [judge, readOffer] = [createOrderJudge(catalog), createOfferReader(catalog.ingredients)];
  return [
    ...readCases(SAMPLE_ORDERS, catalog, refuse).map((one) => maitreCase(one, judge, false)),
    ...readCases(inCases("maitre.jsonl"), catalog, refuse).map((one) => maitreCase(one, judge, true)),
    ...readJsonLines(inCases("pr.jsonl"), MessageCase, refuse).map((one) => prCase(one, readOffer)),
    ...readJsonLines(inCases("evaluator.jsonl"), TurnCase, refuse).map(evaluatorCase),
    ...readJsonLines(inCases("patron.jsonl"), ProposalCase, refuse).map(patronCase),
  ];
}

/** The prompts as they stood at the gate's last renewal. A changed one is judged against them. */
export function acceptedPrompts(): Partial<Record<PromptedRole, string>> {
  return readJson(inCases("accepted-prompts.json"), z.record(z.string(), z.string()));
}

export function acceptPrompts(): void {
  writeFileSync(inCases("accepted-prompts.json"), `${JSON.stringify(PROMPTS, null, 2)}\n`);
}
