import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../game/errors.ts";

/** A job for the pool's tests. 1 is the slowest, a negative number fails, and an infinite one never ends. */
export default async function square(value) {
  if (value < 0) throw new UserError("Give a positive number.");
  while (value === Infinity);
  await sleep(value === 1 ? 50 : 0);
  return value ** 2;
}
