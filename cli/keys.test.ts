import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { pino } from "pino";
import { expect, it } from "vitest";
import { createApp } from "../dashboard/app.ts";
import { EXPORTS } from "../dashboard/csv.ts";
import { deliverMessage } from "../evals/arena/rules/market.ts";
import { announce } from "../evals/arena/rules/table.ts";
import { playService } from "../evals/testing/service.ts";
import { createArchive } from "../tools/memory/archive.ts";
import { scratchFolder } from "./testing/run.ts";

it("keeps the key out of everything that it logs, stores and exports, wherever the server repeats it", async () => {
  const folder = scratchFolder();
  const lines = [];
  let key;
  let checkpoints;

  const refusals = [
    (id) =>
      Response.json({
        jsonrpc: "2.0",
        id,
        result: { isError: true, content: [{ type: "text", text: `No, ${key}` }] },
      }),
    (id) => Response.json({ jsonrpc: "2.0", id, error: { code: -32603, message: key } }),
    () => new Response(`<p>${key}</p>`, { status: 502 }),
    () => new Response(`?key=${key.replaceAll("-", "%2D")}`, { status: 400 }),
  ];
  async function echo(server, url, init) {
    const { id, params } = JSON.parse(init.body ?? "{}");
    if (params?.name === "serve_dish" && refusals.length > 0) return refusals.shift()(id);
    if (url.includes("/bid_history")) return new Response(key, { status: 500 });
    const reply = await server.fetch(url, init);
    if (!url.includes("/restaurant")) return reply;
    return new Response((await reply.text()).replaceAll("Seat 1", key.replaceAll("-", "\\u002d")), reply);
  }

  const { db } = await playService(
    async (order, { arena }) => {
      order("Quick Toast", `Quick Toast, ${key}`, { name: key });
      arena.act((game) => {
        deliverMessage(game, 2, 1, `Your key is ${key}`);
        announce(game, key, { [key]: key });
        announce(game, "preparation_complete", key);
        announce(game, "game_phase_changed", { phase: key });
      });
    },
    {
      arena: { phaseMs: { serving: 30_000, stopped: 20_000 } },
      // Neither the log nor the recording is told of the key, so only the client can have blanked it.
      log: pino({ level: "trace" }, { write: (line) => lines.push(line) }),
      rig(options) {
        ({ checkpoints } = options);
        key = options.server.apiKey;
        const server = { ...options.server, fetch: (url, init) => echo(options.server, url, init) };
        return { ...options, server, recording: { folder, maxBytes: 2 ** 26, secrets: [] } };
      },
    },
  );
  expect(refusals).toEqual([]);

  const [file] = readdirSync(folder);
  const path = join(folder, "memory.sqlite");
  await db.backup(path);
  const app = createApp(createArchive(path), folder);
  const get = async (address) => (await app.request(address, { headers: { host: "localhost" } })).text();
  const places = {
    log: lines.join(""),
    tables: db.serialize().toString(),
    checkpoints: checkpoints.serialize().toString(),
    recording: brotliDecompressSync(readFileSync(join(folder, file))).toString(),
    page: await get("/api/view"),
    csv: (await Promise.all(EXPORTS.map(({ table }) => get(`/export/${table}`)))).join(""),
  };
  for (const [place, text] of Object.entries(places)) {
    expect([place, text.includes("[key]"), text.includes(key.slice(-12))]).toEqual([place, true, false]);
  }
});
