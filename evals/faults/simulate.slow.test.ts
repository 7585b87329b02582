import { range, sumBy } from "es-toolkit";
import { expect, it } from "vitest";
import { simulate } from "./simulate.ts";

// In the last two the clock is set back: during a phase, and before a restart.
it.each([...range(1, 25), 60027, 70017])("keeps every promise under the faults of seed %i", async (seed) => {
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
