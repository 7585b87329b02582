import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { memoize } from "es-toolkit";
import { z } from "zod";
import { createCatalog } from "../../game/catalog.ts";
import { UserError } from "../../game/errors.ts";
import { createOfferReader } from "../../game/offers/reader.ts";
import { loadRecipes } from "../arena/recipes/load.ts";
import { checked, readJson, writeJson } from "../files.ts";
import { caseSchema } from "../orders/cases.ts";
import { createOrderJudge } from "../orders/score.ts";
import type { UserCode } from "../replay/replay.ts";
import type { RoleCase } from "../roles/case.ts";
import { maitreCase } from "../roles/maitre.ts";
import { MessageCase, prCase } from "../roles/pr.ts";
import { Decisions, decisionsIn, departures } from "./turn-case.ts";

export const USUAL_FOLDER = "regressions";
export const CASE_SUFFIX = ".case.json";

/** The files that a case names lie beside it. */
const CaseFile = z.discriminatedUnion("case", [
  z.looseObject({
    case: z.enum(["order", "message"]),
    recipes: z.string(),
    needsModel: z.boolean().default(false),
  }),
  z.looseObject({ case: z.literal("turn"), recording: z.string(), turn: z.int(), decisions: Decisions }),
]);

/** One of the user's own cases. */
export interface Regression {
  readonly path: string;
  /** Set for an order or a message. */
  readonly roleCase?: RoleCase;
  /** What is wrong, with no model. Nothing if it passes. */
  check(code: UserCode): Promise<string[]>;
  /** Takes today's decisions as right. Only a turn has this, since a label says what is true whatever the code does. */
  renew?(code: UserCode): Promise<void>;
}

/** With no folder given, the usual one may be absent. */
export function readRegressions(folder?: string): Regression[] {
  if (folder === undefined) return existsSync(USUAL_FOLDER) ? readRegressions(USUAL_FOLDER) : [];
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`There is no folder ${folder}. \`opuscoli eval case\` makes one.`);
  const names = readdirSync(folder).filter((name) => name.toLowerCase().endsWith(CASE_SUFFIX));
  return names.sort().map((name) => readRegression(join(folder, name)));
}

const readersFor = memoize((recipes: string) => {
  const catalog = createCatalog(loadRecipes(recipes));
  return {
    schema: caseSchema(catalog),
    judge: createOrderJudge(catalog),
    readOffer: createOfferReader(catalog.ingredients),
  };
});

export function readRegression(path: string): Regression {
  const file = readJson(path, CaseFile);
  const beside = (name: string): string => join(dirname(path), basename(name));
  if (file.case === "turn") {
    const kinds = Object.keys(file.decisions) as (keyof Decisions)[];
    const decide = (code: UserCode): Promise<Decisions> =>
      decisionsIn(beside(file.recording), file.turn, code, kinds);
    return {
      path,
      check: async (code) => departures(file.decisions, await decide(code)),
      renew: async (code) => writeJson(path, { ...file, decisions: await decide(code) }),
    };
  }

  const { schema, judge, readOffer } = readersFor(beside(file.recipes));
  const roleCase =
    file.case === "order"
      ? maitreCase(checked(schema, file, path), judge, file.needsModel)
      : prCase(checked(MessageCase, file, path), readOffer);
  return {
    path,
    roleCase,
    async check() {
      const { isRight, expected, got } = await roleCase.run(undefined, {
        turn: 0,
        signal: new AbortController().signal,
      });
      return isRight || roleCase.needsModel ? [] : [`expected ${expected}, got ${got}`];
    },
  };
}
