import colors from "picocolors";
import { messageOf } from "../../game/errors.ts";
import { createRedactor, printable } from "../../game/text.ts";
import { toolsAddedBy } from "../../graph/extension.ts";
import type { GameServer } from "../../tools/game/http.ts";
import { loadExtensions } from "../load-extensions.ts";
import { loadStrategy } from "../load-strategy.ts";
import { gameServer, loadSettings, type Settings } from "../settings.ts";
import { print } from "../terminal.ts";
import { checkChanges } from "./changes.ts";
import { checkDatabase } from "./database.ts";
import { checkModel } from "./model.ts";
import { checkKey, checkTools } from "./server.ts";

interface Finding {
  readonly name: string;
  readonly status: "ok" | "fail" | "skipped";
  /** On a failure: the cause and the cure. */
  readonly detail: string;
}

const MARKS = { ok: colors.green("ok     "), fail: colors.red("fail   "), skipped: colors.dim("skipped") };

export async function doctor({ json }: { json?: boolean }): Promise<void> {
  const checks = await examine();
  const ok = checks.every(({ status }) => status !== "fail");
  const lines = checks.map(
    ({ name, status, detail }) => `${MARKS[status]} ${name.padEnd(9)} ${printable(detail)}`,
  );
  const redact = createRedactor([process.env.GAME_API_KEY?.trim(), process.env.LLM_API_KEY?.trim()]);
  if (json) console.log(redact(JSON.stringify({ ok, checks }, null, 2)));
  else print(redact(lines.join("\n")));
  process.exitCode = ok ? 0 : 1;
}

async function examine(): Promise<Finding[]> {
  let settings: Settings;
  try {
    settings = loadSettings();
  } catch (error) {
    return [{ name: "settings", status: "fail", detail: messageOf(error) }];
  }
  const server = (): GameServer => gameServer(settings);
  const seat = check("settings", () => `restaurant ${server().restaurantId} on ${server().url}`);
  const key = after(seat, "key", () => checkKey(server()));
  const database = check("database", () => checkDatabase(settings.OPUSCOLI_DATA_DIR));
  return Promise.all([
    seat,
    key,
    after(key, "tools", async () =>
      checkTools(server(), toolsAddedBy(await loadExtensions(settings.EXTENSIONS))),
    ),
    check("strategy", async () => (await loadStrategy(settings.STRATEGY)).name),
    check("model", () => checkModel(settings)),
    database,
    after(database, "changes", () => checkChanges(settings.OPUSCOLI_DATA_DIR)),
  ]);
}

type Check = () => string | Promise<string>;

async function check(name: string, run: Check): Promise<Finding> {
  try {
    return { name, status: "ok", detail: await run() };
  } catch (error) {
    return { name, status: "fail", detail: messageOf(error) };
  }
}

async function after(needed: Promise<Finding>, name: string, run: Check): Promise<Finding> {
  const earlier = await needed;
  return earlier.status === "ok"
    ? check(name, run)
    : { name, status: "skipped", detail: `needs the ${earlier.name}` };
}
