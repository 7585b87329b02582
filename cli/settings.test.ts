import { expect, it } from "vitest";
import { gameServer, parseSettings } from "./settings.ts";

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
