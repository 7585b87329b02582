import type { WireEvent } from "../rules/state.ts";
import { EVENT_FAULTS, type STREAM_FAULTS } from "./faults.ts";
import type { Saboteur } from "./saboteur.ts";

/** A client this many events behind is cut off, so that it cannot fill the memory. */
const MAX_BACKLOG = 10_000;

export interface Streams {
  isOpen(seat: number): boolean;
  open(seat: number, signal: AbortSignal): Response;
  /** False when the event was lost: there is no replay. */
  send(seat: number, event: WireEvent): boolean;
  cut(seat: number, how: (typeof STREAM_FAULTS)[number]): void;
}

interface Line {
  readonly controller: ReadableStreamDefaultController<Uint8Array>;
  isSilent: boolean;
}

export function createStreams(saboteur: Saboteur): Streams {
  const lines = new Map<number, Line>();
  const encoder = new TextEncoder();
  const write = (line: Line, data: string): void =>
    line.controller.enqueue(encoder.encode(`data: ${data}\n\n`));

  const cut: Streams["cut"] = (seat, how) => {
    const line = lines.get(seat);
    if (!line) return;
    if (how === "streamSilence") {
      line.isSilent = true;
      return;
    }
    lines.delete(seat);
    if (how === "streamEnd") line.controller.close();
    else line.controller.error("The arena dropped an event stream.");
  };

  return {
    cut,
    isOpen: (seat) => lines.has(seat),

    open(seat, signal) {
      let line: Line;
      const body = new ReadableStream<Uint8Array>({
        start(controller) {
          line = { controller, isSilent: false };
          lines.set(seat, line);
          write(line, "connected");
        },
        cancel() {
          if (lines.get(seat) === line) lines.delete(seat);
        },
      });
      signal.addEventListener("abort", () => lines.get(seat) === line && cut(seat, "streamEnd"), {
        once: true,
      });
      return new Response(body, {
        headers: { "content-type": "text/event-stream", "cache-control": "no-cache" },
      });
    },

    send(seat, event) {
      const line = lines.get(seat);
      if (!line || line.isSilent) return false;
      const fault = saboteur.strike(seat, EVENT_FAULTS);
      if (fault === "lostEvent") return false;
      const data = JSON.stringify(event);
      write(line, fault === "malformedEvent" ? data.slice(0, data.length / 2) : data);
      if (fault === "repeatedEvent") write(line, data);
      if ((line.controller.desiredSize ?? 0) < -MAX_BACKLOG) cut(seat, "streamDrop");
      return fault !== "malformedEvent";
    },
  };
}
