import { afterAll, afterEach } from "vitest";
import { collectBugs } from "../bugs.ts";

// Play survives a step's exception. No test may: vitest runs this file before each test file.

let stop = collectBugs();

/** The exceptions so far. A test that causes one on purpose takes it with this. */
export function takeBugs() {
  const bugs = stop();
  stop = collectBugs();
  return bugs;
}

function failOnBugs() {
  const [bug] = takeBugs();
  if (bug) throw bug;
}

afterEach(failOnBugs);
afterAll(failOnBugs);
