import { expect, it } from "vitest";
import { createProgram } from "./program.ts";

const leaves = (command) => (command.commands.length > 0 ? command.commands.flatMap(leaves) : [command]);

it.each(leaves(createProgram()).map((command) => [command.name(), command]))(
  "gives %s examples in its help",
  (_, command) => {
    let help = "";
    command
      .configureOutput({
        writeOut: (text) => {
          help += text;
        },
      })
      .outputHelp();
    expect(help).toMatch(/Examples?:\n.*opuscoli/);
  },
);
