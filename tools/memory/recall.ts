import { loadMcpTools } from "@langchain/mcp-adapters";
import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport } from "@modelcontextprotocol/server";
import { memoize } from "es-toolkit";
import type { RowOf, TableName, Tables } from "../../memory/tables/tables.ts";
import { VERSION } from "../version.ts";
import type { ACCESS, MemoryRole } from "./access.ts";
import type { Page, ReadArgs } from "./query.ts";
import { createMemoryServer } from "./server.ts";

type Own<Role extends MemoryRole, Verb extends "read" | "write"> = TableName &
  (typeof ACCESS)[Role][Verb][number];

/** Calls one of a role's own tools on the memory server. It rejects when the server refuses. */
export interface Recall {
  <Role extends MemoryRole, Name extends Own<Role, "read">>(
    role: Role,
    tool: `read_${Name}`,
    args: ReadArgs<RowOf<Name>>,
  ): Promise<Page<RowOf<Name>>>;
  <Role extends MemoryRole, Name extends Own<Role, "write">>(
    role: Role,
    tool: `write_${Name}`,
    args: { readonly rows: readonly RowOf<Name>[] },
  ): Promise<{ written: number }>;
}

/** A role connects on its first call. Every call asks `game` again, and so follows a reset. */
export function createRecall(game: () => { readonly tables: Tables }): Recall {
  const toolsOf = memoize(async (role: MemoryRole) => {
    const [ours, theirs] = InMemoryTransport.createLinkedPair();
    await createMemoryServer({ role, read: (use) => use(game()), write: (use) => use(game()) }).connect(
      theirs,
    );
    const client = new Client({ name: role, version: VERSION });
    await client.connect(ours);
    return loadMcpTools("memory", client);
  });

  return async (role: MemoryRole, name: string, args: object) => {
    const tool = (await toolsOf(role)).find((candidate) => candidate.name === name);
    if (!tool) throw new Error(`the ${role} has no tool ${name}`);
    const reply = await tool.invoke({ type: "tool_call", id: name, name, args });
    if (reply.status === "error") throw new Error(reply.text);
    return JSON.parse(reply.text);
  };
}
