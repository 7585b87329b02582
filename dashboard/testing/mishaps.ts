import { delay } from "es-toolkit";
import { play, until } from "../../evals/testing/play.ts";

/** Simulated games of the real graph, in each of which one thing goes wrong. */
export const MISHAPS = {
  /** Killed in turn 2's service, and back when its first customers have given up. */
  crash: () =>
    play({
      arena: { turns: 2, switches: { patienceMs: 40_000 } },
      async script(table) {
        await until(table, 2, "serving");
        await delay(10_000);
        await table.crash(90_000);
      },
    }),

  /** Down from the end of turn 1's service until turn 2 is over. */
  missedTurn: () =>
    play({
      arena: { turns: 3 },
      async script(table) {
        await until(table, 1, "stopped");
        await delay(30_000);
        await table.crash(420_000);
      },
    }),

  /** Started in turn 1's waiting phase, when the auction is over. */
  lateStart: () => play({ arena: { turns: 2 }, lateByMs: 150_000 }),

  /** Turn 2's auction has next to nothing to sell. */
  lostAuction: () =>
    play({
      arena: { turns: 2 },
      async script(table) {
        await until(table, 2, "speaking");
        table.arena.act(({ state: { setup } }) =>
          Object.assign(setup, { world: { ...setup.world, supply: 100 } }),
        );
      },
    }),
};
