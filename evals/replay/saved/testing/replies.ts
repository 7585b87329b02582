import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { SMALL, scratch } from "../../testing/record.ts";

export const { recipes } = SMALL;

export function meal(id, request, servedDishId) {
  return {
    id,
    customerId: 1,
    restaurantId: 7,
    request,
    servedDishId,
    status: "served",
    customer: { name: "Pax" },
  };
}

export function restaurant(id, balance) {
  const menu = { items: [{ name: recipes[0].name, price: 100 }] };
  return { id, name: `R${id}`, balance, reputation: 90, isOpen: true, inventory: {}, kitchen: [], menu };
}

/** Writes text and bytes as they are, and anything else as JSON, in a folder that goes with the test. */
export function saveFiles(files) {
  const folder = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isRaw = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content, null, 1));
  }
  return folder;
}
