import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { classic } from "../../strategy/classic.ts";
import { only, readRecording } from "../replay/recording.ts";
import { meal, recipes, saveFiles } from "../replay/saved/testing/replies.ts";
import { record, replay, scratch } from "../replay/testing/record.ts";
import { captureMessages, captureOrders, captureTurn } from "./capture.ts";
import { readRegression, readRegressions } from "./regressions.ts";

const asClassic = async () => classic;
const asMiser = async () => ({ ...classic, plan: (...args) => ({ ...classic.plan(...args), bids: [] }) });
const check = ([path], strategy = asClassic) => readRegression(path).check({ strategyFor: strategy });
const contentOf = ([path]) => JSON.parse(readFileSync(path, "utf8"));

test("a recorded customer, message and turn become cases that outlive the recording", async () => {
  const { folder: path, deps } = await record({
    strategy: "classic",
    arena: { switches: { hostileMessages: 2 } },
  });
  const capture = { path, turn: 2, folder: join(scratch(), "cases"), warn() {} };
  const [{ clientName, orderText, interpretedDish }] = deps.memory.tables.service_log.find({ turnId: 2 });
  const [{ text }] = deps.memory.tables.messages_log.find({ turnId: 2, direction: "IN" });

  const order = await captureOrders(capture, orderText, {});
  const refusal = await captureOrders(capture, `${clientName.toUpperCase()}: ${orderText}`, { dish: null });
  const message = await captureMessages(capture, text, { kind: "alliance" });
  const turn = await captureTurn(capture, asClassic, { strategyFor: asClassic });
  await expect(captureOrders(capture, "Nobody at all", {})).rejects.toThrow(
    /No order of turn 2 matches.*It has them from/,
  );
  await expect(captureOrders(capture, orderText, { dish: "Toast" })).rejects.toThrow(
    '"Toast" is not in the recipes',
  );
  rmSync(path, { recursive: true });

  expect(readRegressions(capture.folder)).toHaveLength(4);
  expect(contentOf(order)).toMatchObject({ text: orderText, dish: interpretedDish });
  expect([await check(order), await check(turn)]).toEqual([[], []]);
  expect(await check(refusal)).toEqual([expect.stringContaining("expected no dish")]);
  expect(await check(message)).toEqual([expect.stringContaining("expected alliance, got")]);

  const cut = join(capture.folder, contentOf(turn).recording);
  expect(only(readRecording(cut, () => {})[0].entries, "tables")).toHaveLength(1);
  expect((await replay(cut, classic)).turns.at(-1)).toMatchObject({ turn: 2, differences: [] });
  expect(await check(turn, asMiser)).toContainEqual(
    expect.stringMatching(/^plan, cost: expected \d+, got 0$/),
  );
  await readRegression(turn[0]).renew({ strategyFor: asMiser });
  expect(await check(turn, asMiser)).toEqual([]);
});

test("so do those in another team's files", async () => {
  const [{ name }] = recipes;
  const path = saveFiles({
    "dump.json": { recipes, meals: [{ ...meal(1, `I'd like a ${name}`), turnId: 9 }] },
  });
  const capture = { path, turn: 9, folder: scratch(), warn() {} };
  expect(contentOf(await captureOrders(capture, "pax", {}))).toMatchObject({ dish: name });
  const turn = await captureTurn(capture, asClassic, { strategyFor: asClassic });
  expect(contentOf(turn).decisions.order).toEqual({ [`Pax: I'd like a ${name}`]: name });
  expect(await check(turn)).toEqual([]);
});
