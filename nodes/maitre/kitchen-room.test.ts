import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { playService } from "../../evals/testing/service.ts";

test.each([
  ["maxCooking", 1],
  ["callRate", 2],
])("serves a rush in full under %s %d, and says so once", async (kind, value) => {
  const { audit, tables, named } = await playService(
    (order) => {
      for (const _ of range(4)) for (const dish of ["Slow Stew", "Quick Toast"]) order(dish);
    },
    { arena: { changes: [{ kind, value, wording: "opaque", at: "1:serving" }] } },
  );
  expect(audit).toMatchObject({ served: 8, wrongDish: 0, surplusPlates: 0 });
  expect(tables.notices.find()).toMatchObject([
    { kind: "refused_call", text: expect.stringContaining("Request rejected") },
  ]);
  expect(named("prepare_dish").length).toBeLessThan(70);
});
