import { Command, InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import { Change, type ChangeOptions } from "../../evals/arena/changes/change.ts";
import { CHANGE_KINDS, planChange } from "../../evals/arena/changes/kinds.ts";
import { Faults } from "../../evals/arena/server/faults.ts";
import { Share, Switches } from "../../evals/arena/switches.ts";
import { FAMILIES } from "../../evals/arena/world.ts";
import { messageOf } from "../../game/errors.ts";
import type { ArenaFlags } from "../arena.ts";
import { parsedBy, whole } from "../options.ts";
import { rivalOption } from "./series.ts";

/** Gathers a repeated NAME=VALUE option. */
function pairsOf({ shape }: z.ZodObject): (text: string, earlier?: object) => object {
  return (text, earlier) => {
    const [name = "", value] = text.split("=");
    if (!value || !Object.hasOwn(shape, name)) {
      throw new InvalidArgumentError(`Write NAME=VALUE, with one of: ${Object.keys(shape).join(", ")}.`);
    }
    return { ...earlier, [name]: parsedBy(shape[name])(value) };
  };
}

/** Gathers a repeated KIND[=VALUE][,FIELD=VALUE…] option. A dish's name may hold commas. */
function addChange(text: string, earlier: readonly ChangeOptions[] = []): ChangeOptions[] {
  const [[kind = "", value] = [], ...fields] = text.split(/,(?=\w+=)/).map((pair) => pair.split(/=(.*)/, 2));
  const change = { kind, value, ...Object.fromEntries(fields) };
  try {
    planChange(change);
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    throw new InvalidArgumentError(
      `${issue ? [...issue.path, issue.message].join(": ") : messageOf(error)}.`,
    );
  }
  return [...earlier, change];
}

function describeChanges(): string {
  const kinds = Object.entries(CHANGE_KINDS).map(([name, { meaning }]) => `  ${name.padEnd(18)}${meaning}`);
  const fields = Object.entries(Change.shape).flatMap(([name, { description }]) =>
    description ? `  ${name.padEnd(18)}${description}` : [],
  );
  return [...kinds, "", "A change's fields:", ...fields].join("\n");
}

function describe({ shape }: z.ZodObject): string {
  return Object.entries(shape)
    .map(([name, field]) => `  ${name.padEnd(18)}${field.description} (default: ${field.parse(undefined)})`)
    .join("\n");
}

export function arenaCommand(): Command {
  return new Command("arena")
    .description("Serve the practice game to any client")
    .option("--speed <times>", "times real speed", parsedBy(z.coerce.number().min(0.01).max(10_000)), 1)
    .option("--seed <seed>", "the same seed gives the same crowd and rivals", "1")
    .option("--turns <count>", "turns to play", whole(1, 100_000), 12)
    .option("--first-turn <number>", "the first turn's number", whole(1, 1_000_000), 1)
    .option("--seats <count>", "outside players", whole(1, 25), 1)
    .option("--port <port>", "on loopback; 0 takes any free one", whole(0, 65_535), 8080)
    .option("--recipes <file>", "a saved reply of GET /recipes, in place of the generated ones")
    .addOption(new Option("--world <family>", "draw a world from this family").choices(FAMILIES))
    .addOption(rivalOption())
    .option("--reads-per-second <count>", "for each seat (default: 5 times the speed)", whole(1, 1_000_000))
    .option(
      "--faults <share>",
      "fail this share of calls, and drop the stream in every turn",
      parsedBy(Share),
    )
    .option("--fault <name=rate>", "set one fault's rate; repeatable", pairsOf(Faults))
    .option("--switch <name=value>", "set one switch; repeatable", pairsOf(Switches))
    .option("--change <kind=value,field=value…>", "change a rule in mid-game; repeatable", addChange)
    .option("--now", "start at once, without waiting for every seat to connect")
    .option("--json", "print the settings, then the results, as two lines of JSON")
    .addHelpText(
      "after",
      `
Switches:
${describe(Switches)}

Faults:
${describe(Faults)}

Changes (a value that is left out is drawn from the seed):
${describeChanges()}

Examples:
  $ opuscoli arena --change maxPrice=300,at=3:waiting,until=6,wording=vague,language=it
  $ opuscoli arena --speed 20 --turns 5
  $ opuscoli arena --seats 2 --world scarce --faults 0.05 --switch rivalMeals=refused`,
    )
    .action(async (flags: ArenaFlags) => (await import("../arena.ts")).runArena(flags));
}
