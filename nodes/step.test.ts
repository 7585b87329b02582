import { delay } from "es-toolkit";
import { expect, it, vi } from "vitest";
import { playService } from "../evals/testing/service.ts";
import { matchMeals } from "../memory/tickets.ts";
import { reconcilePlates } from "./brigata/reconcile.ts";
import { takeBugs } from "./testing/fail-on-bugs.ts";

vi.mock("../memory/tickets.ts", { spy: true });
vi.mock("./brigata/reconcile.ts", { spy: true });

it("goes on looking at the meals and the kitchen after an exception, and the game then fails", async () => {
  for (const step of [matchMeals, reconcilePlates]) {
    vi.mocked(step).mockImplementationOnce(() => {
      throw new RangeError("a bug");
    });
  }
  let seen;
  const game = playService(async (order, { arena, deps }) => {
    await delay(20_000);
    const looks = [matchMeals, reconcilePlates].map((step) => vi.mocked(step).mock.calls.length);
    order("Quick Toast");
    await delay(10_000);
    seen = {
      looks,
      served: arena.game.state.teams.at(-1).audit.served,
      notices: deps.memory.tables.notices.find(),
    };
  });
  await expect(game).rejects.toThrow("maitre failed: a bug");
  expect(Math.min(...seen.looks)).toBeGreaterThan(2);
  expect(seen).toMatchObject({ served: 1, notices: [{ kind: "step_failed" }, { kind: "step_failed" }] });
  expect(takeBugs()).toHaveLength(2);
});
