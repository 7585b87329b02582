import { expect, it } from "vitest";
import { UserError } from "../game/errors.ts";
import { workerScript } from "../tools/worker-script.ts";
import { openPool } from "./pool.ts";

it("keeps the jobs' order, passes on a user's error, and keeps what is done when it is interrupted", async () => {
  const script = {
    ...workerScript(import.meta.url, "any"),
    url: new URL("testing/square.ts", import.meta.url),
  };
  const stop = new AbortController();
  const pool = openPool(script, { workers: 2, signal: stop.signal });
  await expect(pool.map([-1]).next()).rejects.toStrictEqual(new UserError("Give a positive number."));

  const results = [];
  for await (const result of pool.map([1, 2, 3, Infinity, 5])) if (results.push(result) === 3) stop.abort();
  expect(results).toEqual([1, 4, 9]);
});
