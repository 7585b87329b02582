import { range, sumBy } from "es-toolkit";
import { expect, it } from "vitest";
import { watchPhases } from "./phase-watch.ts";
import { simulate } from "./simulate.ts";

it.each(range(1, 25))("keeps every promise under the faults of seed %i", async (seed) => {
  expect((await simulate({ seed, profile: "wild" })).violations).toEqual([]);
});

it("is open in every turn and serves 99% with 5% of calls failing, dropped streams and two kills", async () => {
  const verdicts = [];
  for (const seed of range(1, 7)) verdicts.push(await simulate({ seed, profile: "target" }));
  expect(verdicts).toMatchObject(verdicts.map(() => ({ violations: [], turnsOpen: 3 })));
  expect(
    sumBy(verdicts, ({ served }) => served) / sumBy(verdicts, ({ orders }) => orders),
  ).toBeGreaterThanOrEqual(0.99);
});

it("counts a call against a phase that the player was told, but not a probe after a gap", () => {
  const watch = watchPhases(-1);
  const bid = { name: "closed_bid", args: {} };
  watch.onEvent({ event: { type: "game_started", data: {} } }, true);
  watch.onCall(bid);
  watch.onReconnect();
  watch.onCall(bid);
  watch.onCall({ name: "serve_dish", args: {} });
  expect(watch.forbidden).toEqual(["closed_bid in speaking", "serve_dish in speaking"]);
});
