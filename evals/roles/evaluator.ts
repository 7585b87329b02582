import { z } from "zod";
import { askForAdvice } from "../../nodes/evaluator/advice.ts";
import { Move, weigh } from "../../nodes/evaluator/notes.ts";
import type { RoleCase } from "./case.ts";

const count = z.int().min(0);

export const TurnCase = z.object({
  about: z.string(),
  /** Under the names that the model sees. */
  figures: z.object({
    profit: z.number(),
    expectedProfit: z.number(),
    revenue: z.number(),
    served: count,
    lost: count,
    lostForLackOfStock: count,
    unitsBidFor: count,
    unitsWon: count,
    wasteCost: z.number(),
  }),
  /** Any of these moves is right. */
  price: z.array(Move),
  stock: z.array(Move),
  needsModel: z.boolean().default(false),
});

const moveOf = (factor: number): z.infer<typeof Move> =>
  factor === 1 ? "keep" : factor > 1 ? "raise" : "lower";

/** It scores the move that play would make, after the figures have had their veto. */
export function evaluatorCase({
  about,
  figures,
  price,
  stock,
  needsModel,
}: z.infer<typeof TurnCase>): RoleCase {
  const { profit, expectedProfit: expectedMargin, revenue, wasteCost, unitsBidFor, unitsWon } = figures;
  const cost = revenue - profit;
  const auction = { unitsAsked: unitsBidFor, unitsWon, cost };
  const analysis = { wasteCost, lostForStock: figures.lostForLackOfStock, lostWhileAway: 0, auction };
  return {
    role: "evaluator",
    about,
    needsModel,
    async run(model, occasion) {
      const advice = model && (await askForAdvice(model, [figures], occasion));
      const { nudge } = weigh(advice ?? { price: "keep", stock: "keep" }, {
        missed: null,
        revenue,
        cost,
        expectedMargin,
        analysis,
      });
      return {
        isRight: price.includes(moveOf(nudge.price)) && stock.includes(moveOf(nudge.stock)),
        expected: `${price.join(" or ")} prices, ${stock.join(" or ")} stock`,
        got: `${moveOf(nudge.price)} prices, ${moveOf(nudge.stock)} stock`,
      };
    },
  };
}
