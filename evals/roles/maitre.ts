import type { OrderCase } from "../orders/cases.ts";
import { describeAnswer, type OrderJudge } from "../orders/score.ts";
import type { RoleCase } from "./case.ts";

export function maitreCase(labelled: OrderCase, judge: OrderJudge, needsModel: boolean): RoleCase {
  return {
    role: "maitre",
    about: labelled.text,
    needsModel,
    async run(model, { turn }) {
      const { isRight, expected, got } = await judge(labelled, model, turn);
      return { isRight, expected: describeAnswer(expected), got: describeAnswer(got) };
    },
  };
}
