import { delay } from "es-toolkit";
import { expect, test } from "vitest";
import { play, until } from "../../evals/testing/play.ts";
import { EMPTY_STREET, fixedStrategy } from "../../evals/testing/service.ts";
import { listGames } from "../../memory/games.ts";

async function restartInSecondTurn(table) {
  await until(table, 2, "speaking");
  await delay(10_000);
  await table.crash(1000);
}

test.each([
  ["from the first turn", {}, [1, 2]],
  ["after a restart in it", { script: restartInSecondTurn }, [1, 2]],
  ["for a newcomer", { lateByMs: 400_000 }, [2]],
])(
  "a turn with no id that /meals still refuses is no new game, and is played %s",
  async (_, options, turns) => {
    const arena = { ...EMPTY_STREET, turns: 2, changes: [{ kind: "lateTurn", value: "serving" }] };
    const { db, deps } = await play({ strategy: fixedStrategy(), arena, ...options });
    expect(listGames(db)).toHaveLength(1);
    expect(deps.memory.tables.turn_summary.find().filter(({ missed }) => !missed)).toMatchObject(
      turns.map((turnId) => ({ turnId, cost: 70, unexplained: 0 })),
    );
  },
);
