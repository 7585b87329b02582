import { printable } from "../game/text.ts";
import { healthOf } from "./heartbeat.ts";
import { loadSetting } from "./settings.ts";
import { print } from "./terminal.ts";

export function health({ json }: { json?: boolean }): void {
  const result = healthOf(loadSetting("OPUSCOLI_DATA_DIR"));
  if (json) console.log(JSON.stringify(result));
  else print(printable(result.detail));
  process.exitCode = result.ok ? 0 : 1;
}
