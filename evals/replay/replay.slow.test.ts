import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { delay, sumBy } from "es-toolkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createPlayer } from "../../graph/player.ts";
import { runInProcess } from "../../graph/run.ts";
import { createGraph } from "../../graph/supervisor.ts";
import { openCheckpoints, openDatabase } from "../../memory/database.ts";
import { idleLookMs } from "../../nodes/deadline.ts";
import { DEFAULT_FLAGS } from "../../nodes/dependencies.ts";
import { checkMeals, lookUpSoon } from "../../nodes/maitre/check-meals.ts";
import { outgoing } from "../../nodes/messages.ts";
import { withDependencies } from "../../nodes/step.ts";
import { STRATEGIES } from "../../strategy/registry.ts";
import { startFakeEndpoint } from "../../tools/model/testing/fake-endpoint.ts";
import { roughNight } from "../arena/server/faults.ts";
import { serveArena } from "../arena/server/serve.ts";
import { total, until, withModel } from "../testing/play.ts";
import { describeReplay } from "./describe.ts";
import { keyOf } from "./key.ts";
import { only, readRecording } from "./recording.ts";
import { record, replay, SILENT, SMALL, scratch } from "./testing/record.ts";
import { openRecordedTurn } from "./turn.ts";

vi.mock("../../nodes/deadline.ts", { spy: true });
vi.mock("../../nodes/maitre/check-meals.ts", { spy: true });

const differencesIn = ({ turns }) => turns.flatMap(({ differences }) => differences);
const TRADING = { marketSelling: true, proactiveOutreach: true };

describe("unchanged code decides the same", () => {
  test.each([1, 2])("through faults and crashes, on seed %i", async (seed) => {
    const { folder, audits } = await record({
      arena: { seed, turns: 3, faults: roughNight(0.15), switches: { hostileMessages: 5, freeWording: 0.3 } },
      flags: TRADING,
      async script(table) {
        await until(table, 2, "serving");
        await delay(20_000);
        await table.crash(5000);
      },
    });
    const replayed = await replay(folder);
    expect(readdirSync(folder)).toHaveLength(2);
    expect(differencesIn(replayed)).toEqual([]);
    expect(replayed.turns.map(({ turn }) => turn)).toEqual([1, 2, 3]);
    expect(sumBy(replayed.turns, ({ served }) => served)).toBeGreaterThan(0.8 * total(audits, "served"));
  });

  test("with a model, which the replay never calls", async () => {
    const endpoint = await startFakeEndpoint((_, index) => ({
      dish: index % 2,
      intolerances: [],
      answer: "ignore",
      notes: `note ${index}`,
      price: 1.03,
      stock: 0.98,
    }));
    onTestFinished(endpoint.close);
    const switches = { freeWording: 1, hostileMessages: 20 };
    const { folder } = await record({ arena: { switches }, rig: withModel(endpoint) });
    const asked = endpoint.requests.length;
    expect(asked).toBeGreaterThan(2);
    expect(differencesIn(await replay(folder))).toEqual([]);
    expect(endpoint.requests).toHaveLength(asked);
  });

  test("across a game's reset, whose turns are reported apart", async () => {
    const { folder } = await record({ arena: { turns: 3, faults: { reset: 1 } } });
    const replayed = await replay(folder);
    expect(differencesIn(replayed)).toEqual([]);
    expect(replayed.turns.at(-1).game).toBe(2);
  });

  test("in real time over sockets, at 60 times speed, with faults", async () => {
    const folder = scratch();
    const switches = { hostileMessages: 5 };
    const arena = await serveArena({ ...SMALL, turns: 2, speed: 60, faults: roughNight(0.1), switches });
    onTestFinished(arena.close);
    const [{ id, key }] = arena.seats;
    const player = await createPlayer({
      server: { url: arena.url, apiKey: key, restaurantId: id, fetch },
      readsPerSecond: arena.readsPerSecond,
      db: openDatabase(":memory:"),
      checkpoints: openCheckpoints(":memory:"),
      strategy: STRATEGIES.adaptive,
      seed: id,
      flags: { ...DEFAULT_FLAGS, ...TRADING },
      recording: { folder, maxBytes: 2 ** 28, secrets: [key] },
      log: SILENT,
    });
    const over = new AbortController();
    await Promise.all([player.play(over.signal), arena.finished.then(() => over.abort())]);
    const replayed = await replay(folder);
    expect(replayed.decisions).toBeGreaterThan(0);
    expect(differencesIn(replayed)).toEqual([]);
  });

  test("from what pruning leaves of a long game, within the bound", async () => {
    const maxBytes = 5_000_000;
    const phaseMs = { serving: 30_000 };
    const { folder } = await record({ arena: { turns: 27, rivals: 3, phaseMs } }, { maxBytes });
    const names = readdirSync(folder);
    expect(sumBy(names, (name) => statSync(join(folder, name)).size)).toBeLessThanOrEqual(maxBytes);
    expect(names[0]).not.toMatch(/-0001/);
    const replayed = await replay(folder);
    expect(replayed.turns.at(-1).turn).toBe(27);
    expect(differencesIn(replayed)).toEqual([]);
    expect(differencesIn(await replay(join(folder, names.at(-1))))).toEqual([]);
  });
});

test("another strategy gives a diff, and says what is no longer observed", async () => {
  const { folder } = await record();
  const replayed = await replay(folder, STRATEGIES.classic);
  expect(differencesIn(replayed).map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(["plan", "bids", "menu"]),
  );
  expect(replayed.turns[0].notObserved).toEqual(expect.arrayContaining(["the orders", "the margin"]));
  expect(describeReplay(replayed)).toMatch(
    /recorded with adaptive, replayed with classic[\s\S]*cost: \d+ → \d+/,
  );
});

test("code that polls at another rate, and looks at the kitchen more often, is no diff", async () => {
  const { folder } = await record({ arena: { faults: roughNight(0.1) } });
  onTestFinished(() => vi.resetAllMocks());
  vi.mocked(idleLookMs).mockReturnValue(500);
  vi.mocked(lookUpSoon).mockReturnValue(outgoing("check_kitchen", {}, 10));
  expect(differencesIn(await replay(folder))).toEqual([]);
  expect(lookUpSoon).toHaveBeenCalled();
});

test("code that no longer looks for its customers is a diff, though the recording holds the looks", async () => {
  const { folder } = await record();
  onTestFinished(() => vi.resetAllMocks());
  vi.mocked(checkMeals).mockResolvedValue({});
  const { turns } = await replay(folder);
  expect(turns.map(({ served }) => served)).toEqual([0, 0]);
  expect(turns[0].differences).toContainEqual(expect.objectContaining({ kind: "serve", replayed: null }));
});

test("a recorded turn opens with its tables and events, and plans as it did", async () => {
  const { folder, deps: played } = await record({ arena: { turns: 3 } });
  const turn = openRecordedTurn({ path: folder, turn: 3 }, () => {});
  expect(turn.events[0]).toEqual({ type: "game_started", data: { turn_id: 3 } });
  const deps = turn.openDependencies(turn.openTables(), STRATEGIES[turn.strategy], () => 1);
  expect(deps.memory.tables.turn_summary.find()).toEqual(
    played.memory.tables.turn_summary.find().slice(0, 2),
  );
  const run = runInProcess(createGraph({ provide: withDependencies(deps) }), deps);
  const [{ message }] = await run("phase", [turn.events[0]]);
  await run("turn", [message]);
  expect(deps.memory.ledger.plan).toEqual(played.memory.ledger.plan);
  expect(() => openRecordedTurn({ path: folder, turn: 9 }, () => {})).toThrow(
    "has no turn 9. It holds turns 1 to 3.",
  );
});

describe("bad input", () => {
  test("a byte-order mark, CRLF, blank lines and another order of fields change nothing", async () => {
    const { file } = await record({ arena: { turns: 1 } });
    const clean = await replay(file);
    const lines = readFileSync(file, "utf8").trim().split("\n");
    writeFileSync(file, `\uFEFF${lines.map((line) => keyOf(JSON.parse(line))).join("\r\n\r\n")}`);
    expect(await replay(file)).toEqual(clean);
  });

  test("wherever a crash cuts the file, that is reported and the rest replays the same", async () => {
    const { file } = await record({ arena: { turns: 1 } });
    const bytes = readFileSync(file);
    for (const share of [0.97, 0.8, 0.6]) {
      truncateSync(file, bytes.indexOf("\n", Math.floor(bytes.length * share)) - 3);
      const warnings = [];
      const [{ entries }] = readRecording(file, (warning) => warnings.push(warning));
      expect(warnings).toEqual([expect.stringMatching(/jsonl:\d+: the last line is cut off/)]);
      expect(only(entries, "run").length).toBeGreaterThan(0);
      expect(differencesIn(await replay(file))).toEqual([]);
    }
  });

  test("other damage names the file and the line", async () => {
    const { folder, file } = await record({ arena: { turns: 1 } });
    const lines = readFileSync(file, "utf8").split("\n");
    const reading = (changed) => () => {
      writeFileSync(file, changed.join("\n"));
      readRecording(folder, () => {});
    };
    expect(reading(lines.with(20, "{oops"))).toThrow(`${file}:21: not valid JSON`);
    expect(reading(lines.with(20, '{"kind":"step"}'))).toThrow(`${file}:21: at:`);
    expect(reading(lines.with(1, ""))).toThrow(/jsonl:\d+: the line with value 0 is missing/);
    expect(reading(lines.slice(1))).toThrow(`${file}:1: not the header of a recording`);
    expect(reading(lines.with(0, lines[0].replace('"version":2', '"version":3')))).toThrow(
      "reads formats up to 2",
    );
    expect(reading(lines.map((line) => line.replace('"columns":["key"', '"columns":["name"')))).toThrow(
      /jsonl:\d+: board was recorded without key/,
    );
    rmSync(file);
    expect(() => readRecording(folder, () => {})).toThrow("holds no recorded play");
  });
});
