import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** The program in this setting, or the first of these names on the PATH. */
export function findBrowser(setting, ...names) {
  const lookUp = `${names.map((name) => `command -v ${name}`).join(" || ")} || true`;
  const path = process.env[setting] ?? execSync(lookUp, { encoding: "utf8" }).trim();
  if (!path) throw new Error(`There is no ${names[0]} on the PATH. Install it, or set ${setting}.`);
  return path;
}

export function launchChromium() {
  const executablePath = findBrowser("CHROMIUM", "chromium", "chromium-browser");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Runs a command that prints the dashboard's address, in a process of its own. */
export async function runDashboard(dataDir, command = ["dashboard"]) {
  const child = spawn(process.execPath, ["--import", "tsx", "cli/main.ts", ...command, "--port", "0"], {
    env: { ...process.env, OPUSCOLI_DATA_DIR: dataDir },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  const stop = async () => {
    child.kill("SIGINT");
    return (await exit)[0];
  };
  for await (const line of createInterface(child.stdout)) {
    const [url] = line.match(/http:\/\/127\.0\.0\.1:\d+/) ?? [];
    if (url) return { url, stop };
  }
  throw new Error("the dashboard did not start");
}
