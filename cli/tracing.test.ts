import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { RunnableLambda } from "@langchain/core/runnables";
import { delay } from "es-toolkit";
import { pino } from "pino";
import { expect, it, onTestFinished, vi } from "vitest";
import { seatOrder } from "../evals/arena/rules/crowd.ts";
import { teamOf } from "../evals/arena/rules/table.ts";
import { serveArena } from "../evals/arena/server/serve.ts";
import { connectEndpoint } from "../tools/model/endpoint.ts";
import { startFakeEndpoint } from "../tools/model/testing/fake-endpoint.ts";
import { parseSettings } from "./settings.ts";
import { BY_HAND, endPhase, startPlay } from "./studio/testing/live.ts";
import { eventually } from "./testing/run.ts";
import { startTracing } from "./tracing.ts";

const log = pino({ level: "silent" });
const MODEL_KEY = "model-key-for-tracing";

/** Stands in for an OTLP collector, or for LangSmith. */
async function startCollector(status = 200) {
  const posts = [];
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => "");
    if (body) posts.push({ url: request.url, type: request.headers["content-type"], body });
    response.writeHead(status, { "content-type": "application/json" }).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    posts,
    all: () => posts.map(({ body }) => body).join(),
  };
}

function traceWith(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return startTracing(parseSettings(variables), log);
}

/** Each span, as the names from its root down to it. */
function pathsIn({ posts }) {
  const spans = posts.flatMap(({ body }) => JSON.parse(body).resourceSpans[0].scopeSpans[0].spans);
  const byId = new Map(spans.map((span) => [span.spanId, span]));
  const pathTo = (span) =>
    span?.parentSpanId ? `${pathTo(byId.get(span.parentSpanId))} > ${span.name}` : span?.name;
  return spans.map(pathTo);
}

it("traces a game's runs, roles, tools and model calls to a collector and to LangSmith, with no key", async () => {
  const [collector, langsmith] = [await startCollector(), await startCollector()];
  const model = await startFakeEndpoint(() => "no idea");
  const arena = await serveArena(BY_HAND);
  const [seat] = arena.seats;
  const folder = mkdtempSync(join(tmpdir(), "opuscoli-tracing-"));
  arena.start();
  const player = startPlay([], folder, {
    GAME_URL: arena.url,
    GAME_API_KEY: seat.key,
    RESTAURANT_ID: String(seat.id),
    STRATEGY: "classic",
    LLM_BASE_URL: model.url,
    LLM_API_KEY: MODEL_KEY,
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
    OTEL_BSP_SCHEDULE_DELAY: "50",
    LANGSMITH_TRACING: "true",
    LANGSMITH_ENDPOINT: langsmith.url,
    LANGSMITH_API_KEY: "langsmith-key-for-tracing",
  });
  onTestFinished(async () => {
    await player.stop();
    await Promise.all([arena.close(), model.close()]);
    rmSync(folder, { recursive: true });
  });

  const us = () => teamOf(arena.game, seat.id);
  await eventually(() => expect(player.log()).toContain("planned the turn"));
  const hasOpened = () => us().bids.length > 0 && us().isOpen;
  for (const isDone of [hasOpened, () => player.log().includes("the menu is ready")]) {
    endPhase(arena);
    await eventually(() => expect(isDone()).toBe(true));
  }
  endPhase(arena);
  const dish = us().menu[0].name;
  const order = (text) => arena.act((game) => seatOrder(game, seat.id, { dish, text }));
  order(dish);
  // On a busy machine, the time to ask the model about one order can pass before it is asked.
  for (let orders = 1; model.requests.length === 0 && orders <= 30; orders++) {
    order(`Surprise me, ${orders}`);
    await delay(1000);
  }

  await eventually(() => {
    expect(pathsIn(collector)).toEqual(
      expect.arrayContaining([
        "run > strategy",
        "run > door > execute_tool update_restaurant_is_open",
        "run > magazzini > place_bids > execute_tool closed_bid",
        "run > chef > save_menu > execute_tool save_menu",
        "run > maitre > execute_tool prepare_dish",
        "run > brigata > execute_tool serve_dish",
        "run > maitre > chat gpt-oss-20b",
      ]),
    );
    for (const name of ["magazzini", "serve_dish", "gpt-oss-20b"]) expect(langsmith.all()).toContain(name);
  });
  expect((await player.stop()).code).toBe(0);
  expect(collector.all()).toContain('"opuscoli.lane","value":{"stringValue":"orders"}');
  for (const key of [seat.key, MODEL_KEY, "langsmith-key-for-tracing"])
    expect(collector.all() + langsmith.all()).not.toContain(key);
});

it("counts a model call's tokens", async () => {
  const [collector, model] = [await startCollector(), await startFakeEndpoint(() => "hello")];
  onTestFinished(model.close);
  const { callbacks, flush } = await traceWith({
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
  });
  const { complete } = connectEndpoint("small", { baseUrl: model.url });
  const asking = RunnableLambda.from(() =>
    complete({ system: "Say hello.", user: "{}" }, 100, new AbortController().signal),
  );
  await asking.invoke({}, { callbacks });
  await flush();
  await eventually(() => expect(pathsIn(collector)).toEqual(["run > chat small", "run"]));
  expect(collector.all()).toContain('"gen_ai.usage.input_tokens","value":{"intValue":3}');
  expect(collector.all()).toContain('"gen_ai.usage.output_tokens","value":{"intValue":2}');
});

it("is off without an endpoint", async () => {
  expect((await traceWith({ OTEL_EXPORTER_OTLP_PROTOCOL: "http/json" })).callbacks).toBeUndefined();
});

it.each([
  [{ OTEL_SDK_DISABLED: "true" }, []],
  [{ OTEL_TRACES_EXPORTER: "none" }, []],
  [{ OTEL_TRACES_SAMPLER: "always_off" }, []],
  [{ OTEL_SDK_DISABLED: "false" }, [{ url: "/v1/traces", type: "application/x-protobuf" }]],
  [{ OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: "http/json" }, [{ url: "/v1/traces", type: "application/json" }]],
])("obeys %j", async (variables, posts) => {
  const collector = await startCollector();
  const { callbacks, flush } = await traceWith({ OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, ...variables });
  await RunnableLambda.from(() => 1).invoke({}, { callbacks });
  await flush();
  await eventually(() => expect(collector.posts).toMatchObject(posts));
  expect(collector.all()).not.toMatch(/host\.name|process\.owner/);
});

it.each([200, 400])(
  "sends protobuf without an error's text, to a collector that answers %i",
  async (status) => {
    const collector = await startCollector(status);
    const { callbacks, flush } = await traceWith({
      OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${collector.url}/spans`,
    });
    const failing = RunnableLambda.from(() => Promise.reject(new RangeError(MODEL_KEY)));
    await expect(failing.invoke({}, { callbacks })).rejects.toThrow(RangeError);
    await flush();
    await eventually(() =>
      expect(collector.posts).toMatchObject([{ url: "/spans", type: "application/x-protobuf" }]),
    );
    expect(collector.all()).toContain("RangeError");
    expect(collector.all()).not.toContain(MODEL_KEY);
  },
);
