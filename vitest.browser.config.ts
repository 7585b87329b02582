import { defineConfig } from "vitest/config";
import base from "./vitest.config.ts";

// These need Chromium, so `npm test` leaves them out.
export default defineConfig({ test: { ...base.test, include: ["**/*.browser.ts"] } });
