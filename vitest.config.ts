import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

export const SHARED = {
  setupFiles: ["nodes/testing/fail-on-bugs.ts"],
  // Generous, since a test never measures speed.
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

export const globalSetup = ["cli/testing/bundle.ts"];

const FOLDERS = [
  "cli",
  "dashboard",
  "evals",
  "game",
  "graph",
  "memory",
  "nodes",
  "scripts",
  "strategy",
  "tools",
];
const quickTests = FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`.replaceAll("\\", "/")),
).filter((file) => /(?<!\.slow)\.test\.ts$/.test(file));
const mocksModules = (file) => readFileSync(file, "utf8").includes("vi.mock(");

// Loading LangGraph anew for each file would take longer than most tests do. So files share a process, and must
// leave its timers, variables and folder as they found them. One that mocks a module gets its own.
export default defineConfig({
  test: {
    globalSetup,
    // The default leaves one core idle, which on two cores is half of them.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          ...SHARED,
          name: "shared",
          isolate: false,
          include: quickTests.filter((file) => !mocksModules(file)),
        },
      },
      { test: { ...SHARED, name: "alone", include: quickTests.filter(mocksModules) } },
    ],
  },
});
