import { expect, it } from "vitest";
import { watchPhases } from "./phase-watch.ts";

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
