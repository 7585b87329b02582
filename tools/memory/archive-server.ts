import type { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import { UserError } from "../../game/errors.ts";
import { explain } from "../explain/explain.ts";
import type { MemoryRole } from "./access.ts";
import type { Archive } from "./archive.ts";
import { MAX_CHARACTERS, MAX_ROWS, MAX_SECONDS, MAX_SQL_LENGTH } from "./bounds.ts";
import { overviewOf } from "./overview.ts";
import { createMemoryServer, READ_ONLY, reply } from "./server.ts";
import { describeTables, runSql } from "./sql.ts";

export interface ArchiveOptions {
  readonly role?: MemoryRole;
  readonly write?: boolean;
  /** With none, each call sees the latest game. */
  readonly game?: number;
}

const id = z.int32().nonnegative().optional();
const name = z.string().trim().min(1).optional();

/** The memory server for a user's client. One with no role also gets the tools that answer questions. */
export function createArchiveServer(archive: Archive, { role, write, game }: ArchiveOptions): McpServer {
  const server = createMemoryServer({
    role,
    read: (use) => archive.read(game, use),
    write: write ? (use) => archive.write(game, use) : undefined,
  });
  if (role) return server;
  server.registerTool(
    "describe_game",
    {
      description: "How a game stands: turn, profit, customers, standings and notes",
      inputSchema: z.strictObject({ game: id }),
      annotations: READ_ONLY,
    },
    (args) => reply(archive.read(args.game ?? game, overviewOf)),
  );
  server.registerTool(
    "list_games",
    { description: "The games in this memory, newest first", annotations: READ_ONLY },
    () => reply({ games: archive.games().slice(0, MAX_ROWS) }),
  );
  server.registerTool(
    "explain",
    {
      description:
        "Start here. Alone: a report on the game, with its turns, losses and best dishes. A turn: the plan, what " +
        "happened and what each loss cost. A customer: their words, how they were read, each call and its " +
        "reply. An ingredient: why that quantity and bid. A part of a name is enough",
      inputSchema: z.strictObject({ turn: id, customer: name, ingredient: name, game: id }),
      annotations: READ_ONLY,
    },
    (question) => {
      const answer = archive.read(question.game ?? game, (stored) => explain(stored, question));
      if (JSON.stringify(answer).length <= MAX_CHARACTERS) return reply(answer);
      throw new UserError(`The answer is over ${MAX_CHARACTERS} characters. Name a turn, or use query_sql.`);
    },
  );
  server.registerTool(
    "query_sql",
    {
      description:
        `Runs one read-only SQLite statement, for up to ${MAX_SECONDS} s and ${MAX_ROWS} rows. A table holds ` +
        "one game's rows; main.TABLE has every game's, with game_id. Booleans are 0 or 1, and lists and objects " +
        `JSON. Our sales are service_log's rows with outcome 'served' and paid IS NOT 0.\n${describeTables()}`,
      inputSchema: z.strictObject({ sql: z.string().max(MAX_SQL_LENGTH), game: id }),
      annotations: READ_ONLY,
    },
    async (args, { mcpReq }) => {
      const gameId = archive.read(args.game ?? game, (stored) => stored.gameId);
      return reply(await runSql({ path: archive.path, gameId, sql: args.sql }, mcpReq.signal));
    },
  );
  return server;
}
