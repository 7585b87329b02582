import fc from "fast-check";
import { expect, it } from "vitest";
import { createLearner, historyOf } from "./learner.ts";

const remembering = { prior: () => [], learn: (belief, record) => [...belief, record] };

it("believes the same whether it ran all along or has just started, though turns skip and intel comes late", () => {
  const steps = fc.array(fc.record({ gap: fc.integer({ min: 1, max: 5 }), isLate: fc.boolean() }), {
    maxLength: 30,
  });
  fc.assert(
    fc.property(steps, (turns) => {
      const [catalog, running, records] = [{}, createLearner(remembering), []];
      let turn = 0;
      for (const { gap, isLate } of turns) {
        turn += gap;
        const history = historyOf(records);
        expect(running(catalog, turn, history)).toEqual(createLearner(remembering)(catalog, turn, history));
        if (isLate && records.length > 0) records.push({ ...records.pop(), bids: ["late"] });
        records.push({ turn, bids: [] });
      }
    }),
    { seed: 1 },
  );
});

it("learns each turn once", () => {
  let calls = 0;
  const [catalog, learner] = [{}, createLearner({ prior: () => 0, learn: () => calls++ })];
  const history = historyOf(Array.from({ length: 12 }, (_, index) => ({ turn: index + 1 })));
  for (let turn = 1; turn <= 13; turn++) learner(catalog, turn, history);
  expect(calls).toBe(12);
});
