import { expect, it } from "vitest";
import { conform, followSchemas } from "./conform.ts";

const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });

it.each([
  [
    "a renamed field",
    { bids: [{ bid: 2, n: 1 }] },
    { bids: { items: object({ price: {}, n: {} }) } },
    { bids: [{ price: 2, n: 1 }] },
  ],
  [
    "a new field with one value",
    { a: 1 },
    { a: {}, confirm: { const: true }, unit: { enum: ["kg"] } },
    { a: 1, confirm: true, unit: "kg" },
  ],
  [
    "an id of another type",
    { id: "12", to: 3 },
    { id: { type: "integer" }, to: { type: "string" } },
    { id: 12, to: "3" },
  ],
  ["two renamed fields, in their order", { a: 1, b: 2 }, { c: {}, d: {} }, { c: 1, d: 2 }],
  ["names in another case", { a_id: 1, b_id: 2 }, { bId: {}, aId: {} }, { aId: 1, bId: 2 }],
  ["a renamed field beside the turn's id", { a: 1 }, { turn_id: {}, b: {} }, { turn_id: 7, b: 1 }],
  [
    "a field that may have either of two names",
    { a: 1 },
    { b: { type: "integer" }, c: { type: "integer" } },
    { a: 1 },
  ],
  [
    "new fields with a choice of values",
    {},
    {
      confirm: { type: "boolean" },
      rush: { type: "boolean" },
      heat: { enum: ["low", "high"] },
      tip: { type: "integer", exclusiveMinimum: 0 },
      meal_id: { type: "integer" },
    },
    { confirm: true, rush: false, heat: "low", tip: 1 },
  ],
  ["a schema that makes no sense", { a: [1] }, { a: "nonsense" }, { a: [1] }],
])("conforms to %s", (_, args, properties, formed) => {
  expect(conform(args, object(properties), { turnId: 7 })).toEqual(formed);
});

it.each([
  ["the one new tool with its arguments", ["cook", "serve_dish"], "done", [["prepare_dish", "cook"]]],
  ["neither of two", ["cook", "discard"], "refused", []],
  ["no other while it is listed itself", ["cook", "prepare_dish"], "refused", []],
])("calls, for a tool that is refused, %s", async (_, names, status, news) => {
  const heard = [];
  const calls = followSchemas(
    {
      listTools: async () => names.map((name) => ({ name, inputSchema: object({ dish_name: {} }) })),
      send: async ({ name }) => ({ status: name === "prepare_dish" ? "refused" : "done" }),
    },
    { facts: () => ({}), onNewForm: (...form) => heard.push(form) },
  );
  await calls.listTools();
  expect(await calls.send({ name: "prepare_dish", args: { dish_name: "Soup" } })).toEqual({ status });
  expect(heard).toEqual(news);
});
