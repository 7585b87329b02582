import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { afterAll, describe, expect, it, vi } from "vitest";
import { createGraph } from "../../graph/supervisor.ts";
import { DEFAULT_FLAGS } from "../../nodes/dependencies.ts";
import { stageOf } from "../../nodes/stage.ts";
import { classic } from "../../strategy/classic.ts";
import { drawWorld } from "../arena/world.ts";
import { playVirtualGame } from "../virtual/game.ts";
import { newArena } from "./arena-venue.ts";
import { readCommand } from "./command.ts";
import { openSnapshots } from "./snapshots.ts";
import { sandboxStep } from "./step.ts";
import { openWorld } from "./world.ts";

const folder = mkdtempSync(join(tmpdir(), "opuscoli-sandbox-"));
afterAll(() => rmSync(folder, { recursive: true }));
const hire = async () => ({ strategy: classic, flags: DEFAULT_FLAGS, log: pino({ level: "silent" }) });

/** Plays a command on the real graph. With `between`, the world is rebuilt from a snapshot before every batch. */
async function play(start, command, between?) {
  const snapshots = openSnapshots(":memory:");
  let world = start;
  let { events } = sandboxStep({ command, followUps: [] }, world);
  while (events.length > 0) {
    if (between) world = await openWorld(between(snapshots.load(snapshots.save(world.snapshot()))), hire);
    const { followUps } = await createGraph({ stage: stageOf(world.venue.deps) }).invoke(
      { events },
      { recursionLimit: 200 },
    );
    await world.revision();
    ({ events } = sandboxStep({ followUps }, world));
  }
  return world;
}

describe("the sandbox", () => {
  it("plays the same turn when it is rebuilt at every batch, each time after an hour's pause", async () => {
    const open = () => openWorld({ venue: newArena({ seed: 3, world: drawWorld("small-crowd", 3) }) }, hire);
    const anHourLater = (snapshot) => {
      vi.setSystemTime(Date.now() + 3_600_000);
      return snapshot;
    };
    const straight = await play(await open(), "play a turn");
    vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true, advanceTimeDelta: 1 });
    const rebuilt = await play(await open(), "play a turn", anHourLater).finally(vi.useRealTimers);
    expect(straight.venue.tally().served).toBeGreaterThan(0);
    expect(rebuilt.venue.tally()).toEqual(straight.venue.tally());
    expect(rebuilt.venue.deps.memory.service.plates).toHaveLength(straight.venue.tally().served);
  });

  it.each(["swindlers", "scarce"])(
    "serves every order that the stock covers, in a world of %s",
    async (family) => {
      const venue = newArena({ seed: 1, world: drawWorld(family, 1) });
      await play(await openWorld({ venue }, hire), "play a turn");
      const { audit } = venue.state.houses.at(-1);
      expect(audit.ordersInStock).toBeGreaterThan(0);
      expect(audit.served).toBeGreaterThanOrEqual(audit.ordersInStock);
      expect(audit).toMatchObject({ wrongDish: 0, surplusPlates: 0, refused: { phase: 0 } });
    },
  );

  it("steps through a recorded turn to the same bids and dishes", async () => {
    const recording = { folder, maxBytes: 2 ** 26, secrets: [] };
    const { deps } = await playVirtualGame({
      strategy: classic,
      arena: { turns: 2 },
      rig: (options) => ({ ...options, recording }),
    });
    const opened = await openWorld({ venue: { path: folder, turn: 2, delivered: 0, now: 0 } }, hire);
    const planned = await play(opened, "next phase", (snapshot) => snapshot);
    expect(planned.venue.clock()).toMatchObject({ turn: 2, phase: "speaking" });
    await expect(play(planned, "message: hello")).rejects.toThrow(/has its own customers and rivals/);

    const ended = await play(planned, "play a turn");
    const outcomes = ({ memory }) =>
      memory.service.tickets.map((ticket) => [ticket.clientName, ticket.interpretedDish, ticket.outcome]);
    expect(ended.venue.deps.memory.ledger.bids).toEqual(deps.memory.ledger.bids);
    expect(outcomes(deps)).not.toEqual([]);
    expect(outcomes(ended.venue.deps)).toEqual(outcomes(deps));
    await expect(play(ended, "next phase")).rejects.toThrow(/nothing left to play/);
  });

  it.each([
    [{ order: "", dish: "Toast" }, /no recipe called "Toast"/],
    [{ message: "Hello", from: 1 }, /no rival 1\. Give one of 2, 3/],
  ])("refuses %j", async (command, error) => {
    await expect(play(await openWorld({ venue: newArena({}) }, hire), command)).rejects.toThrow(error);
  });
});

it.each([
  ["  Next   Phase. ", "next phase"],
  ["play_a_turn", "play a turn"],
  ["ORDER: Soup: hot,\nplease", { order: "Soup: hot,\nplease" }],
  ["order", { order: "" }],
  ["message next phase", { message: "next phase" }],
])("reads the command %j", (text, command) => {
  expect(readCommand(text)).toEqual(command);
});

it("keeps snapshots across a restart and within their limit, and names one that is gone", () => {
  const path = join(folder, "snapshots.sqlite");
  const contents = Array.from({ length: 8 }, () => crypto.getRandomValues(new Uint8Array(1000)));
  const ids = contents.map(openSnapshots(path, 3000).save);
  const { load } = openSnapshots(path, 3000);
  expect(ids.slice(-2).map(load)).toEqual(contents.slice(-2));
  expect(() => load(ids[4])).toThrow(/is gone.*start a new thread/);
});
