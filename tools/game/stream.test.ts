import { expect, it, onTestFinished, vi } from "vitest";
import { hasRecordings, recordedEvents } from "../../game/testing/recordings.ts";
import { MAX_EVENT_BYTES } from "./intake.ts";
import { followEvents } from "./stream.ts";
import { scriptedServer, silent } from "./testing/scripted-server.ts";

const frame = (event) => `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`;
const ready = { type: "preparation_complete", data: { dish: "Soup" } };
const heartbeat = { type: "heartbeat", data: { ts: 1 } };

function stream(response, ...events) {
  response
    .writeHead(200, { "content-type": "text/event-stream" })
    .write(["connected", ...events].map(frame).join(""));
}

async function follow(answer) {
  const { server } = await scriptedServer(answer);
  const seen = { opens: 0, garbled: 0, events: [], unknown: [], notices: [], drops: [] };
  const stop = new AbortController();
  const listener = {
    onOpen: () => seen.opens++,
    onGarbledPhase: () => seen.garbled++,
    onEvent: (event) => seen.events.push(event),
    onUnknownEvent: (event) => seen.unknown.push(event),
    notify: ({ kind, subject }) => seen.notices.push(`${kind} ${subject}`),
    onUnknownPhase: (name) => seen.notices.push(`unknown_phase ${name}`),
    onDrop: (error) => seen.drops.push(error.message),
  };
  const following = followEvents(server, listener, stop.signal, silent);
  onTestFinished(() => {
    stop.abort();
    return following;
  });
  return seen;
}

const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

it.skipIf(!hasRecordings)("reads every event of the real stream", async () => {
  const events = [...recordedEvents(), ...recordedEvents("as-saved/game_events.jsonl")];
  const seen = await follow((_, response) => stream(response, ...events));
  await eventually(() => expect(seen.events.map(({ type }) => type)).toEqual(events.map(({ type }) => type)));
});

it("skips unknown and malformed events, and goes on", async () => {
  const odd = [
    { type: "comet", data: "the-key" },
    { type: "game_phase_changed", data: { phase: "inspection" } },
    "[".repeat(1e5),
    "{broken",
    '{"type":"game_started","da',
    "null",
    { type: "client_spawned", data: {} },
  ];
  const seen = await follow((_, response) => stream(response, ...odd, { ...ready, extra: true }));
  await eventually(() => expect(seen.events).toEqual([ready]));
  expect(seen).toMatchObject({ drops: [], garbled: 1, unknown: [{ type: "comet", data: "[key]" }] });
  expect(seen.notices).toEqual([
    "unknown_phase inspection",
    ...["too deep", "not JSON", "not JSON", "no type", "client_spawned"].map(
      (subject) => `odd_event ${subject}`,
    ),
  ]);
});

it("takes an event whose odd fields no decision needs", async () => {
  const cases = [
    ["game_started", { turn_id: "soon" }, null],
    ["game_phase_changed", { phase: "SERVING" }, { phase: "serving" }],
    ["client_spawned", { clientName: null, orderText: "Soup" }, { clientName: "", orderText: "Soup" }],
    ["raggio_cosmico", undefined, { reason: "" }],
  ];
  const seen = await follow((_, response) =>
    stream(response, ...cases.map(([type, data]) => ({ type, data }))),
  );
  await eventually(() => expect(seen.events).toEqual(cases.map(([type, , data]) => ({ type, data }))));
});

it("hears an event that comes under a name", async () => {
  const seen = await follow((_, response) => {
    stream(response);
    response.write(`event: kitchen\n${frame(ready)}`);
  });
  await eventually(() => expect(seen.events).toEqual([ready]));
});

it("reconnects after 409, 429, 500, a clean end and a cut", async () => {
  const seen = await follow((_, response, count) => {
    if (count <= 3) return [409, 429, 500][count - 1];
    stream(response, ready);
    if (count === 4) response.end();
    if (count === 5) response.write("", () => response.destroy());
  });
  await eventually(() => expect(seen.opens).toBe(3));
  expect(seen.drops.slice(0, 3)).toEqual([409, 429, 500].map((status) => `GET /events/5 answered ${status}`));
});

it("takes silence for a drop, going by the heartbeat that it has seen", async () => {
  const seen = await follow(async (_, response, count) => {
    stream(response, heartbeat);
    if (count > 1) return;
    await eventually(() => expect(seen.events).toHaveLength(1));
    setTimeout(() => response.write(frame(heartbeat)), 50);
  });
  await eventually(() => expect(seen.drops[0]).toMatch(/silent/));
  await eventually(() => expect(seen.opens).toBeGreaterThan(1));
});

it("drops a stream whose event passes the limit, and reconnects", async () => {
  const seen = await follow((_, response, count) =>
    stream(response, count === 1 ? "x".repeat(MAX_EVENT_BYTES * 2) : ready),
  );
  await eventually(() => expect(seen.events).toEqual([ready]));
  expect(seen.drops[0]).toMatch(/over 4194304 bytes/);
});
