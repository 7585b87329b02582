import { expect, it, onTestFinished, vi } from "vitest";
import { watchKey } from "./key-watch.ts";

it.each([
  ["every request is refused", () => 401, true],
  ["only the tools refuse it", (path) => (path === "/mcp" ? 401 : 200), true],
  ["our stream is forbidden", (path) => (path === "/events/5" ? 403 : 200), true],
  ["it is refused for 20 s at a time", (_, second) => (second % 21 ? 401 : 200), false],
  ["a read is forbidden", (path) => (path === "/meals" ? 403 : 200), false],
  ["the server is down", () => 503, false],
])("when %s", async (_, statusOf, givesUp) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  let second = 0;
  const fetch = async (path) => ({ status: statusOf(path, second) });
  const { server, refusal } = watchKey({ url: "", fetch });
  for (; second < 60; second++) {
    for (const path of ["/events/5", "/mcp", "/meals"]) await server.fetch(path, {});
    vi.advanceTimersByTime(1000);
  }
  expect(refusal.reason?.message).toEqual(
    givesUp ? expect.stringMatching(/refused the key for 30 seconds .*GAME_API_KEY/) : undefined,
  );
});
