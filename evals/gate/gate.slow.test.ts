import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import * as service from "../../memory/service.ts";
import { STRATEGIES } from "../../strategy/registry.ts";
import { checkGate, renewGate } from "./gate.ts";

vi.mock("../../memory/service.ts", { spy: true });

const folder = mkdtempSync(join(tmpdir(), "opuscoli-gate-"));
beforeAll(() => renewGate(folder));
afterEach(() => vi.resetAllMocks());
afterAll(() => rmSync(folder, { recursive: true }));

const kindsIn = ({ turns }) =>
  new Set(turns.flatMap(({ differences }) => differences.map(({ kind }) => kind)));

test("the code that made the baseline passes", async () => {
  const { replay, failures } = await checkGate(folder);
  expect(failures).toEqual([]);
  expect(replay.turns.map(({ served }) => served > 0)).toEqual([true, true, true]);
});

test("a Brigata that gives a plate to the wrong customer fails", async () => {
  vi.mocked(service.nextToServe).mockImplementation(({ tickets }) =>
    tickets.find(({ outcome, clientId }) => outcome === "waiting" && clientId !== null),
  );
  const { replay, failures } = await checkGate(folder);
  expect(kindsIn(replay)).toContain("serve");
  expect(kindsIn(replay)).not.toContain("plan");
  expect(failures).toContainEqual(expect.stringMatching(/decisions differ/));
});

test("a strategy that stops bidding fails against the baseline", async () => {
  const { adaptive } = STRATEGIES;
  const { failures } = await checkGate(folder, {
    ...adaptive,
    plan: (...args) => ({ ...adaptive.plan(...args), bids: [] }),
  });
  expect(failures).toContainEqual(expect.stringMatching(/^turn 1: cost is 0, and was \d+/));
});

test("a recording that falls short of the baseline fails", async () => {
  const path = join(folder, "baseline.json");
  const baseline = JSON.parse(readFileSync(path, "utf8"));
  const { served } = baseline[1];
  writeFileSync(path, JSON.stringify(baseline.with(1, { ...baseline[1], served: served + 1 })));
  expect((await checkGate(folder)).failures).toEqual([`turn 2: served is ${served}, and was ${served + 1}`]);
});
