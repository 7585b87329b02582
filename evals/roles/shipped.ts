import { join } from "node:path";
import { z } from "zod";
import { createCatalog } from "../../game/catalog.ts";
import { createOfferReader } from "../../game/offers/reader.ts";
import { PROMPTS, type PromptedRole } from "../../nodes/prompts.ts";
import { PACKAGE_FOLDER } from "../../tools/version.ts";
import { loadRecipes } from "../arena/recipes/load.ts";
import { readJson, readJsonLines, refuse, writeJson } from "../files.ts";
import { readCases } from "../orders/cases.ts";
import { createOrderJudge } from "../orders/score.ts";
import type { RoleCase } from "./case.ts";
import { evaluatorCase, TurnCase } from "./evaluator.ts";
import { maitreCase } from "./maitre.ts";
import { ProposalCase, patronCase } from "./patron.ts";
import { MessageCase, prCase } from "./pr.ts";

export const EVALS = join(PACKAGE_FOLDER, "evals");
export const SAMPLE_ORDERS = join(EVALS, "orders/sample.jsonl");
const inCases = (name: string): string => join(EVALS, "roles/cases", name);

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
  writeJson(inCases("accepted-prompts.json"), PROMPTS);
}
