import { defineConfig } from "vitest/config";
import { globalSetup, SHARED } from "./vitest.config.ts";

// These need Chromium, so `npm test` leaves them out.
export default defineConfig({ test: { ...SHARED, globalSetup, include: ["**/*.browser.ts"] } });
