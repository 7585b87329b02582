import { expect, test } from "vitest";
import { drawSchedule, PROFILES } from "./schedule.ts";

test.each(PROFILES)("the %s profile strikes the change that it is given", (profile) => {
  for (const seed of [1, 2, 3, 4, 5])
    expect(drawSchedule(seed, profile, ["minBid"]).arena.changes.at(-1).kind).toBe("minBid");
});
