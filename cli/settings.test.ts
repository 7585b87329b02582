import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { gameServer, loadSettings, parseSettings } from "./settings.ts";
import { scratchFolder } from "./testing/run.ts";

function inScratchFolder(environment = {}) {
  const before = process.cwd();
  process.chdir(scratchFolder());
  for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
  onTestFinished(() => {
    process.chdir(before);
    vi.unstubAllEnvs();
  });
}

it("takes a value from .env unless the environment has one that is not empty", () => {
  inScratchFolder({ STRATEGY: "", RESTAURANT_ID: " ", LOG_LEVEL: "warn", OTEL_SERVICE_NAME: "" });
  writeFileSync(
    ".env",
    "\uFEFFSTRATEGY=classic\r\nRESTAURANT_ID=14\r\nLOG_LEVEL=debug\r\nOTEL_SERVICE_NAME=ours",
  );
  expect(loadSettings()).toMatchObject({ STRATEGY: "classic", RESTAURANT_ID: 14, LOG_LEVEL: "warn" });
  expect(process.env.OTEL_SERVICE_NAME).toBe("ours");
});

it("refuses a .env that is UTF-16, or huge", () => {
  inScratchFolder();
  writeFileSync(".env", "\uFEFFSTRATEGY=classic", "utf16le");
  expect(loadSettings).toThrow("Save it as UTF-8");
  truncateSync(".env", 600 * 2 ** 20);
  expect(loadSettings).toThrow(".env is larger than 1 MB");
});

it("passes over a folder called .env", () => {
  inScratchFolder({ STRATEGY: "classic" });
  mkdirSync(".env");
  expect(loadSettings().STRATEGY).toBe("classic");
});

it("has safe defaults, and takes an empty value as unset", () => {
  expect(parseSettings({ STRATEGY: " ", LLM_API_KEY: "" })).toMatchObject({
    STRATEGY: "adaptive",
    LLM_API_KEY: undefined,
    GAME_READS_PER_SECOND: 5,
    ENABLE_MARKET_BUYING: true,
    ENABLE_MARKET_SELLING: false,
  });
});

it("reads values as people write them", () => {
  const settings = parseSettings({
    GAME_URL: " http://127.0.0.1:8080/ ",
    GAME_API_KEY: "abc\r",
    RESTAURANT_ID: "14",
    ENABLE_MARKET_BUYING: "OFF",
    ENABLE_MARKET_SELLING: "1",
  });
  expect(gameServer(settings)).toMatchObject({
    url: "http://127.0.0.1:8080",
    apiKey: "abc",
    restaurantId: 14,
  });
  expect(settings).toMatchObject({ ENABLE_MARKET_BUYING: false, ENABLE_MARKET_SELLING: true });
});

it.each([
  ["GAME_URL", "localhost:8080"],
  ["GAME_URL", "http://me:secret@127.0.0.1"],
  ["RESTAURANT_ID", "fourteen"],
  ["RESTAURANT_ID", "1.5"],
  ["GAME_READS_PER_SECOND", "0"],
  ["ENABLE_EMERGENCY_BUY", "maybe"],
  ["GAME_API_KEY", "secret\nkey"],
])("names %s when it is %j, without repeating the value", (name, value) => {
  expect(() => parseSettings({ [name]: value })).toThrow(new RegExp(`^${name} must(?!.*secret).*\\.env\\.$`));
});

it("names every setting that play lacks", () => {
  expect(() => gameServer(parseSettings({ GAME_API_KEY: "k" }))).toThrow(/^GAME_URL, RESTAURANT_ID not set/);
});
