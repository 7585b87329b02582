import { z } from "zod";
import type { Phase } from "../../game/phases.ts";
import type { ListedTool } from "../../game/tools.ts";
import type { Extension, Schemas } from "../../graph/extension.ts";
import type { Refusal } from "./rules/kitchen.ts";
import type { Game, Team } from "./rules/state.ts";
import { teamOf, tell } from "./rules/table.ts";

/** One outside player's place in the arena, as an extension sees it. */
export interface ArenaSeat<Events extends Schemas = Schemas> {
  readonly turn: number;
  readonly phase: Phase;
  /** Change these freely. */
  readonly restaurant: Pick<Team, "balance" | "reputation" | "isOpen" | "stock">;
  /** Numbers to keep between calls. They are part of the game's state, so a fork in Studio takes them back too. */
  readonly notes: Record<string, number>;
  emit<Name extends keyof Events & string>(event: Name, data: z.input<Events[Name]>): void;
}

/** An extension, with the server's side of it for practice games. */
export interface FullExtension<Events extends Schemas = Schemas, Tools extends Schemas = Schemas>
  extends Extension<Events, Tools> {
  readonly arena?: {
    /** Runs for each seat as a phase begins. */
    onPhase?(seat: ArenaSeat<NoInfer<Events>>): void;
    /** Answers a call. Text refuses it, with that reason. */
    readonly tools?: {
      [Name in keyof NoInfer<Tools>]?: (
        args: z.output<Tools[Name]>,
        seat: ArenaSeat<NoInfer<Events>>,
      ) => string | undefined;
    };
  };
}

/** Checks an extension's types against its own schemas. At run time it changes nothing. */
export function defineExtension<Events extends Schemas, Tools extends Schemas>(
  extension: FullExtension<Events, Tools>,
): FullExtension {
  return extension as unknown as FullExtension;
}

function seatOf(game: Game, team: Team): ArenaSeat {
  const { turn, phase } = game.state;
  team.notes ??= {};
  return {
    turn,
    phase,
    restaurant: team,
    notes: team.notes,
    emit: (event, data) => tell(game, team.id, event, data),
  };
}

export function runExtensions(game: Game): void {
  for (const { arena } of game.extensions)
    for (const id of game.state.setup.seats) arena?.onPhase?.(seatOf(game, teamOf(game, id)));
}

export function extensionTools({ extensions }: Game): ListedTool[] {
  return extensions.flatMap(({ tools = {}, arena }) =>
    Object.entries(tools)
      .filter(([name]) => arena?.tools?.[name])
      .map(([name, schema]) => ({ name, inputSchema: z.toJSONSchema(schema, { target: "draft-7" }) })),
  );
}

/** Undefined when no extension answers a tool of that name. */
export function callExtension(
  game: Game,
  team: Team,
  name: string,
  args: unknown,
): { refusal: Refusal } | undefined {
  const { tools, arena } = game.extensions.find(({ arena }) => Object.hasOwn(arena?.tools ?? {}, name)) ?? {};
  const { data, error } = tools?.[name]?.safeParse(args) ?? {};
  if (!tools?.[name]) return undefined;
  if (error) return { refusal: `MCP error -32602: Input validation error: ${error.message}` };
  return { refusal: arena?.tools?.[name]?.(data, seatOf(game, team)) || undefined };
}
