#!/usr/bin/env node
import { messageOf, UserError } from "../game/errors.ts";
import { printable } from "../game/text.ts";
import { createProgram } from "./program.ts";

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on("error", () => process.exit(0));

try {
  await createProgram().parseAsync();
} catch (error) {
  console.error(error instanceof UserError ? `error: ${printable(messageOf(error))}` : error);
  process.exit(1);
}
