import fc from "fast-check";
import { expect, it } from "vitest";
import { RequestError } from "../../tools/game/request-error.ts";
import { findTurn } from "./find-turn.ts";

async function search(lastKnown, isOnRecord) {
  let reads = 0;
  const meals = async (turn) => {
    reads++;
    if (!isOnRecord(turn)) throw new RequestError("no such turn", { status: 400 });
    return [];
  };
  return { turn: await findTurn({ read: { meals } }, lastKnown, () => true), reads };
}

const strict = (now) => (turn) => turn <= now && turn >= now - 2;

it.each([null, 1, 50, 54, 55, 56, 57, 58, 200])(
  "finds turn 57 when the last one known is %s",
  async (last) => {
    expect((await search(last, strict(57))).turn).toBe(57);
    expect((await search(last, (turn) => turn >= 55)).turn).toBe(57);
  },
);

it.each([56, 57])("takes two reads to find turn 57 from turn %i", async (last) => {
  expect(await search(last, strict(57))).toEqual({ turn: 57, reads: 2 });
});

it("keeps the turn that it knows on a server that answers for any", async () => {
  expect((await search(57, () => true)).turn).toBe(57);
});

it("finds any turn from any other, whether or not the server answers for turns to come", async () => {
  const turn = fc.integer({ min: 4, max: 300 });
  await fc.assert(
    fc.asyncProperty(turn, fc.option(turn), fc.boolean(), async (now, last, answersAhead) => {
      const isOnRecord = answersAhead ? (asked) => asked >= now - 2 : strict(now);
      expect((await search(last, isOnRecord)).turn).toBe(now);
    }),
    { seed: 1 },
  );
});
