import { hash } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { createCatalog } from "../../game/catalog.ts";
import { createOfferReader } from "../../game/offers/reader.ts";
import { wordsOf } from "../../game/orders/words.ts";
import type { Recipe } from "../../game/wire.ts";
import type { Strategy } from "../../strategy/strategy.ts";
import { checked, writeJson } from "../files.ts";
import { caseSchema } from "../orders/cases.ts";
import { createOrderJudge } from "../orders/score.ts";
import type { Warn } from "../replay/recording.ts";
import type { UserCode } from "../replay/replay.ts";
import { playSavedTurn } from "../replay/saved/play.ts";
import { isSavedGame } from "../replay/saved/read.ts";
import { findOwnTurn, findSavedTurn, type TurnSource } from "../replay/turn.ts";
import { recordTo, writeStretch } from "../replay/write.ts";
import { labelOf, type MessageLabel } from "../roles/pr.ts";
import { CASE_SUFFIX } from "./regressions.ts";
import { decisionsIn } from "./turn-case.ts";
import { contentsOf, matching } from "./turn-contents.ts";

/** Where a case comes from, and the folder that it goes to. Each function here returns the files of the cases that it wrote. */
export interface Capture extends TurnSource {
  readonly folder: string;
  readonly warn: Warn;
}

/** What is left out is taken from today's reading. */
export interface OrderLabel {
  readonly dish?: string | null;
  readonly intolerances?: readonly string[];
}

export async function captureOrders(
  capture: Capture,
  customer: string,
  label: OrderLabel,
): Promise<string[]> {
  const { recipes, menu, orders } = await contentsOf(capture, capture.warn);
  const catalog = createCatalog(recipes);
  const offered = menu.filter((name) => catalog.byName.has(name));
  const paths: string[] = [];
  for (const { name, text } of matching(orders, customer, "order", capture.turn, label)) {
    const { got } = await createOrderJudge(catalog)(
      { text, dish: null, intolerances: [], menu: offered },
      undefined,
      0,
    );
    const labelled = checked(caseSchema(catalog), { text, ...got, ...label, menu: offered }, "The label");
    paths.push(
      save(capture, name, {
        case: "order",
        needsModel: false,
        recipes: saveRecipes(capture, recipes),
        ...labelled,
      }),
    );
  }
  return paths;
}

export async function captureMessages(
  capture: Capture,
  search: string,
  label: Partial<MessageLabel>,
): Promise<string[]> {
  const { recipes, messages } = await contentsOf(capture, capture.warn);
  const readOffer = createOfferReader(createCatalog(recipes).ingredients);
  return matching(messages, search, "message", capture.turn, label).map(({ name, text }) => {
    const today = labelOf(readOffer(text));
    const labelled = { ...(today.kind === (label.kind ?? today.kind) && today), ...label };
    return save(capture, name, {
      case: "message",
      needsModel: false,
      recipes: saveRecipes(capture, recipes),
      text,
      ...labelled,
    });
  });
}

/** Cuts the turn out as a recording of its own. Saved replies are first played, with `strategy`. */
export async function captureTurn(
  capture: Capture,
  strategy: () => Promise<Strategy>,
  code: UserCode,
): Promise<string[]> {
  const { path, turn, folder, warn } = capture;
  const source = isSavedGame(path) ? findSavedTurn(capture, warn) : findOwnTurn(capture, warn);
  const name = freeName(capture, "");
  const recording = `${name}.jsonl.br`;
  await recordTo(join(folder, recording), async (options) =>
    "own" in source
      ? writeStretch(source.own, options)
      : playSavedTurn(source, await strategy(), { ...code, recording: options }),
  );
  const decisions = await decisionsIn(join(folder, recording), turn, code);
  return [save(capture, "", { case: "turn", recording, turn, decisions })];
}

function saveRecipes({ folder }: Capture, recipes: readonly Recipe[]): string {
  const name = `recipes-${hash("sha256", JSON.stringify(recipes)).slice(0, 8)}.json`;
  mkdirSync(folder, { recursive: true });
  writeJson(join(folder, name), recipes);
  return name;
}

/** A name that no case in the folder has, since the user may have edited any of them. */
function freeName({ folder, turn }: Capture, who: string): string {
  mkdirSync(folder, { recursive: true });
  const stem = ["turn", turn, ...wordsOf(who)].join("-").slice(0, 60);
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem}-${count}`;
    if (!existsSync(join(folder, name + CASE_SUFFIX))) return name;
  }
}

function save(capture: Capture, who: string, content: object): string {
  const path = join(capture.folder, freeName(capture, who) + CASE_SUFFIX);
  writeJson(path, content);
  return path;
}
