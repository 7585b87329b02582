import { DiagLogLevel, diag, trace } from "@opentelemetry/api";
import { NodeSDK, resources } from "@opentelemetry/sdk-node";
import type { Logger } from "pino";
import { SpanHandler } from "../graph/tracing.ts";
import { throttleLog } from "../memory/throttle-log.ts";
import { VERSION } from "../tools/version.ts";

/** The SDK reads the OTEL_* variables itself: whether to export, where, how, and which spans. */
export function exportSpans(log: Logger): { handler: SpanHandler; flush(): Promise<void> } {
  const warn = throttleLog(() => log.warn("cannot send traces to the collector; play goes on"));
  const tell = (message: string): void => log.warn(`OpenTelemetry: ${message}`);
  diag.setLogger(
    { error: warn, warn: throttleLog(tell), info: tell, debug: tell, verbose: tell },
    { logLevel: DiagLogLevel.WARN, suppressOverrideMessage: true },
  );
  // By default the SDK also sends the machine's name, the user's and the command line.
  process.env.OTEL_NODE_RESOURCE_DETECTORS ||= "env";
  const sdk = new NodeSDK({
    resource: resources.resourceFromAttributes({ "service.name": "opuscoli", "service.version": VERSION }),
    // We make only spans.
    metricReaders: [],
    logRecordProcessors: [],
  });
  sdk.start();
  return {
    handler: new SpanHandler(trace.getTracer("opuscoli", VERSION)),
    flush: () => sdk.shutdown().finally(() => trace.disable()),
  };
}
