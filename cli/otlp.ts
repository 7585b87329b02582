import { DiagLogLevel, diag } from "@opentelemetry/api";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import type { Logger } from "pino";
import { UserError } from "../game/errors.ts";
import { SpanHandler } from "../graph/tracing.ts";
import { throttleLog } from "../memory/throttle-log.ts";
import { VERSION } from "../tools/version.ts";

const EXPORTERS = new Map([
  ["http/protobuf", ProtobufExporter],
  ["http/json", JsonExporter],
]);

/** Spans leave in batches, in the background. The other OTEL_* variables apply as usual. */
export function exportSpans(
  url: string,
  protocol: string,
  log: Logger,
): { handler: SpanHandler; flush(): Promise<void> } {
  const Exporter = EXPORTERS.get(protocol);
  if (!Exporter)
    throw new UserError(
      `Traces cannot go by ${protocol}. Set OTEL_EXPORTER_OTLP_PROTOCOL to http/protobuf or http/json.`,
    );
  const warn = throttleLog(() => log.warn({ url }, "cannot send traces to the collector; play goes on"));
  diag.setLogger(
    { error: warn, warn, info: warn, debug: warn, verbose: warn },
    { logLevel: DiagLogLevel.ERROR, suppressOverrideMessage: true },
  );
  const provider = new BasicTracerProvider({
    resource: resourceFromAttributes({ "service.name": "opuscoli", "service.version": VERSION }).merge(
      detectResources({ detectors: [envDetector] }),
    ),
    spanProcessors: [new BatchSpanProcessor(new Exporter({ url }))],
  });
  return {
    handler: new SpanHandler(provider.getTracer("opuscoli", VERSION)),
    flush: () => provider.forceFlush(),
  };
}
