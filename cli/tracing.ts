import type { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { awaitAllCallbacks } from "@langchain/core/callbacks/promises";
import { withTimeout } from "es-toolkit";
import type { Logger } from "pino";
import type { Settings } from "./settings.ts";

/** A collector that is down must not keep us from stopping. */
const FLUSH_MS = 3000;

export interface Tracing {
  /** For the graph's runs; undefined when OpenTelemetry is off. LangSmith needs none. */
  readonly callbacks: BaseCallbackHandler[] | undefined;
  /** Sends what is still queued, to the collector and to LangSmith, and ends the tracing. */
  flush(): Promise<void>;
}

/** OpenTelemetry is not even loaded unless an endpoint or an exporter is named. */
export async function startTracing(settings: Settings, log: Logger): Promise<Tracing> {
  const destination =
    settings.OTEL_EXPORTER_OTLP_ENDPOINT ??
    settings.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ??
    settings.OTEL_TRACES_EXPORTER;
  const exporter = destination ? (await import("./otlp.ts")).exportSpans(log) : undefined;
  return {
    callbacks: exporter && [exporter.handler],
    async flush() {
      await withTimeout(() => Promise.all([exporter?.flush(), awaitAllCallbacks()]), FLUSH_MS).catch(
        (error) => log.warn({ err: error }, "the last traces were not sent"),
      );
    },
  };
}
