import { defineConfig } from "vitest/config";
import { globalSetup, SHARED } from "./vitest.config.ts";

// Long runs, and tests that need other programs. `npm test` leaves them out, and CI runs them.
export default defineConfig({
  test: {
    ...SHARED,
    globalSetup,
    maxWorkers: "100%",
    include: ["**/*.slow.test.ts"],
    exclude: ["node_modules", "dist"],
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
