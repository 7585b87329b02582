import { expect, it } from "vitest";
import { conform } from "./conform.ts";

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
  ["two renamed fields, which it cannot tell apart", { a: 1, b: 2 }, { c: {}, d: {} }, { a: 1, b: 2 }],
  ["a schema that makes no sense", { a: [1] }, { a: "nonsense" }, { a: [1] }],
])("conforms to %s", (_, args, properties, formed) => {
  expect(conform(args, object(properties))).toEqual(formed);
});
