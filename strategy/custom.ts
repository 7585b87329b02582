import { sumBy, uniqBy } from "es-toolkit";
import { z } from "zod";
import { messageOf, UserError } from "../game/errors.ts";
import { basketCost, MenuItem } from "../game/tools.ts";
import { cookable, hasNothingToCook } from "./menu.ts";
import { defaultsOf, Parameters } from "./parameters.ts";
import { type Estimate, Plan } from "./plan.ts";
import type { Situation, Strategy } from "./strategy.ts";

const method = <Name extends keyof Strategy>(): z.ZodType<Strategy[Name]> =>
  z.custom<Strategy[Name]>((value) => typeof value === "function", "must be a function");

const Parts = z.object({
  name: z.string().trim().min(1).max(40).optional(),
  parameters: Parameters.optional(),
  plan: method<"plan">(),
  prior: method<"prior">().optional(),
  learn: method<"learn">().optional(),
  replan: method<"replan">().optional(),
  shouldClose: method<"shouldClose">().optional(),
});

const Draft = z.object({
  ...Plan.partial().shape,
  menu: z.array(z.object({ ...MenuItem.shape, expectedOrders: z.number().nonnegative().default(0) })),
  bids: Plan.shape.bids,
});

function firstFault({ issues: [issue] }: z.ZodError): string {
  return [issue?.path.join("."), issue?.message].filter(Boolean).join(": ");
}

/** Refuses a promise, and sees to it that its rejection harms nothing. */
export function atOnce<Answer>(answer: Answer): Answer {
  if (!(answer instanceof Promise)) return answer;
  answer.catch(() => {});
  throw new Error("it returned a promise, but a strategy's functions cannot be async");
}

function completePlan(returned: unknown, { turn, catalog }: Situation): Plan {
  const parsed = Draft.safeParse(atOnce(returned));
  if (!parsed.success) throw new Error(firstFault(parsed.error));
  const { menu, bids, expected } = parsed.data;
  const unknown =
    menu.find(({ name }) => !catalog.byName.has(name))?.name ??
    bids.find(({ ingredient }) => !catalog.ingredients.includes(ingredient))?.ingredient;
  if (unknown !== undefined) throw new Error(`"${unknown}" is not in the catalog`);
  if (uniqBy(menu, ({ name }) => name).length < menu.length) throw new Error("a dish is listed twice");

  const exactly = (value: number): Estimate => ({ low: value, mid: value, high: value });
  const orders = exactly(sumBy(menu, (dish) => dish.expectedOrders));
  const profit = exactly(sumBy(menu, (dish) => dish.expectedOrders * dish.price) - basketCost(bids));
  const { demandCurve = [], explanation = [] } = parsed.data;
  return { ...parsed.data, turn, expected: expected ?? { orders, profit }, demandCurve, explanation };
}

/** Makes a whole strategy of a user's parts, of which only `plan` is needed, and checks every plan that it gives. */
export function adoptStrategy(exported: unknown, fallbackName: string): Strategy {
  const parsed = Parts.safeParse(exported);
  if (!parsed.success) {
    throw new UserError(
      `The strategy "${fallbackName}" must export by default an object with a plan function (${firstFault(parsed.error)}). See examples/flat-price.mjs.`,
    );
  }
  // The original, so that its methods keep their `this`.
  const parts = exported as z.infer<typeof Parts>;
  const { name = fallbackName, parameters } = parsed.data;

  function guarded<Value>(step: string, run: () => Value): Value {
    try {
      return atOnce(run());
    } catch (error) {
      throw new UserError(
        `The strategy "${name}" failed in ${step}: ${messageOf(error)}. Correct that function.`,
      );
    }
  }

  return {
    name,
    parameters,
    prior: (catalog, values = defaultsOf({ parameters })) =>
      guarded("prior", () => (parts.prior ? parts.prior(catalog, values) : parameters && values)),
    learn: (belief, ...rest) => guarded("learn", () => (parts.learn ? parts.learn(belief, ...rest) : belief)),
    plan: (belief, situation) =>
      guarded("plan", () => completePlan(parts.plan(belief, situation), situation)),
    replan: (belief, situation, plan, stock) =>
      guarded("replan", () => {
        const revised = parts.replan
          ? completePlan(parts.replan(belief, situation, plan, stock), situation)
          : plan;
        return { ...revised, menu: cookable(revised.menu, situation.catalog, stock) };
      }),
    shouldClose: (belief, service) =>
      guarded("shouldClose", () =>
        parts.shouldClose ? atOnce(parts.shouldClose(belief, service)) === true : hasNothingToCook(service),
      ),
  };
}
