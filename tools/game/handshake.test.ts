import { expect, it, onTestFinished, vi } from "vitest";
import { handshake } from "./handshake.ts";
import { createReads } from "./reads.ts";
import { scriptedServer, silent } from "./testing/scripted-server.ts";

function greet(server, timeoutMs = 60_000) {
  const read = createReads(server, { readsPerSecond: 1000, timeoutMs: () => timeoutMs, notify() {} });
  return handshake(server, () => read.recipes({ retries: 0 }), silent);
}

it.each([
  [401, /GAME_API_KEY/],
  [403, /RESTAURANT_ID/],
  [404, /RESTAURANT_ID and GAME_URL/],
])("names the cure for a %i", async (status, cure) => {
  await expect(greet((await scriptedServer(() => status)).server)).rejects.toThrow(cure);
});

it("notices another kind of server", async () => {
  const { server } = await scriptedServer((_, response) => void response.end("<html>"));
  await expect(greet(server)).rejects.toThrow("GET /recipes answered 200, but not with JSON: <html>");
});

function onVirtualTime(fetch) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  return greet({ url: "http://game", apiKey: "k", restaurantId: 1, fetch }, 3000).catch((error) => error);
}

it("gives up after ten seconds with no answer", async () => {
  const result = onVirtualTime(() =>
    Promise.reject(new TypeError("fetch failed", { cause: new Error("ECONNREFUSED") })),
  );
  await vi.advanceTimersByTimeAsync(10_000);
  expect((await result).message).toMatch(/No answer from http:\/\/game in ten seconds \(.*ECONNREFUSED\)/);
});

it("waits for as long as a busy server answers", async () => {
  let count = 0;
  const result = onVirtualTime(async () =>
    ++count > 30 ? Response.json([]) : new Response(null, { status: [409, 429, 503][count % 3] }),
  );
  await vi.advanceTimersByTimeAsync(120_000);
  expect(await result).toEqual([]);
});
