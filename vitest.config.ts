import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["**/*.test.ts"],
    exclude: ["node_modules", "dist", "**/*.slow.test.ts"],
    globalSetup: ["cli/testing/bundle.ts"],
    setupFiles: ["nodes/testing/fail-on-bugs.ts"],
    // Generous, since a test never measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
