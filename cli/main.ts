#!/usr/bin/env node
import { printable } from "../game/text.ts";
import { createProgram } from "./program.ts";
import { print } from "./terminal.ts";

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on("error", () => process.exit(0));

try {
  await createProgram().parseAsync();
} catch (error) {
  // By name, since the SQLite driver's loader cannot import the class.
  if (error instanceof Error && error.name === "UserError")
    print(`error: ${printable(error.message)}`, process.stderr);
  else console.error(error);
  process.exit(1);
}
