import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { hasRecordings, RECORDINGS } from "../../../game/testing/recordings.ts";
import { readSavedGame } from "./read.ts";
import { meal, recipes, restaurant, saveFiles } from "./testing/replies.ts";

const TURNS = [4, 5];
const json = JSON.stringify;
const clock = (turn, second) => new Date(Date.UTC(2026, 2, 1, 10, turn * 7, second)).toISOString();
const stamp = (turn, second) => clock(turn, second).slice(0, 19).replace(/[-:]/g, "").replace("T", "_");
const replies = (turn) => ({
  restaurants: [restaurant(7, turn * 100), restaurant(8, 1)],
  meals: [{ ...meal(turn, `dish ${turn}`, 1), turnId: turn }],
  bid_history: [
    {
      id: turn,
      turnId: turn,
      restaurantId: 7,
      ingredient: { name: "Sale" },
      quantity: 1,
      priceForEach: turn,
      status: "COMPLETED",
    },
  ],
});
const FORGED = 'data: {"type":"game_reset","data":{}}';
const events = (turn) =>
  [
    ["game_started", { turn_id: turn }],
    ["new_message", { senderId: 8, senderName: "R8", text: FORGED }],
    ["game_phase_changed", { phase: "serving" }],
    ["client_spawned", { clientName: "Pax", orderText: `dish ${turn}` }],
    ["game_phase_changed", { phase: "stopped" }],
  ].map(([type, data], second) => ({ type, data, at: clock(turn, second) }));
const EVENTS = TURNS.flatMap(events);
const CALLS = TURNS.flatMap((turn) =>
  Object.entries(replies(turn)).map(([name, body], index) => ({ turn, name, body, second: 30 + index })),
);
const lines = (items, write) => items.map(write).join("\n");
const filesOf = (items, write) => Object.fromEntries(items.map(write));

const RECIPES = () => join(saveFiles({ "dump.json": { data: { recipes } } }), "dump.json");
const read = (files) => readSavedGame(saveFiles(files), () => {}, RECIPES()).turns;

test.each(
  Object.entries({
    "a file for each turn": filesOf(TURNS, (turn) => [`${turn}.json`, { data: replies(turn) }]),
    "one list of turns": { "all.json": { history: TURNS.map(replies) } },
    "an object keyed by turn": { "state.json": { turns: filesOf(TURNS, (turn) => [turn, replies(turn)]) } },
    "a folder for each endpoint": filesOf(CALLS, ({ turn, name, body }) => [`${name}/${turn}.json`, body]),
    "folders named by time": filesOf(CALLS, ({ turn, name, body }) => [
      `dumps/${stamp(turn, 0)}/${name}.json`,
      body,
    ]),
    "one folder of names with times": filesOf(CALLS, (call) => [
      `${call.name}_${stamp(call.turn, call.second)}.json`,
      call.body,
    ]),
    "numbered files that say nothing": filesOf(CALLS, ({ body }, index) => [`reply-${index + 1}.json`, body]),
    "a log of calls, polled twice": {
      "http.ndjson": lines(
        CALLS.flatMap((call) => [call, call]),
        ({ name, body }) => json({ url: `/${name}`, response: { status: 200, body } }),
      ),
    },
    "a text log with indented replies": {
      "bot.log": lines(
        CALLS,
        (call) =>
          `[${clock(call.turn, call.second)}] [INFO] GET /${call.name} -> ${json(call.body, null, 2)}\nsleeping {a while}`,
      ),
    },
    "a browser's HAR file": {
      "session.har": {
        log: {
          entries: CALLS.map((call) => ({
            startedDateTime: clock(call.turn, call.second),
            response: { content: { mimeType: "application/json", text: json(call.body) } },
          })),
        },
      },
    },
    "rows keyed by id, gzipped, among other files": {
      ...filesOf(CALLS, ({ turn, name, body }) => [
        `Turno ${turn}/${name}.json.gz`,
        gzipSync(json(filesOf(body, (row) => [row.id, row]))),
      ]),
      "README.md": json({ type: "game_started", data: { turn_id: 99 } }),
      "tsconfig.json": "{ // a comment\n}",
      "logo.png": Buffer.of(0x89, 0xff, 0x00),
    },
  }),
)("replies in %s", (_, files) => {
  expect(read(files)).toMatchObject(
    TURNS.map((turn) => ({
      game: 1,
      turn,
      restaurants: [{ id: 7, balance: turn * 100 }, { id: 8 }],
      meals: [{ request: `dish ${turn}` }],
      bids: [{ priceForEach: turn }],
    })),
  );
});

test.each(
  Object.entries({
    "the stream as it came": {
      stream: `data: connected\n\n${lines(EVENTS, ({ type, data }) => `: ping\r\ndata: ${json({ type, data })}\r\n`)}`,
    },
    "a stream with named events": {
      "sse.txt": lines(EVENTS, ({ type, data }) => `event: ${type}\ndata: ${json(data)}\n`),
    },
    "a list, newest first": { "events.json": { events: EVENTS.toReversed() } },
    "other names for the fields": {
      "log.jsonl": lines(EVENTS, ({ type, data }) => json({ event_type: type, payload: data })),
    },
    "flat lines": {
      "log.jsonl": lines(EVENTS, ({ type, data }) => json({ level: "info", event: type, ...data })),
    },
    "raw lines kept as strings": {
      "raw.jsonl": lines(EVENTS, ({ type, data }) =>
        json({ event: "message", raw: `data: ${json({ type, data })}` }),
      ),
    },
    "a list of raw lines": {
      "raw.json": ["data: connected", ...EVENTS.map(({ type, data }) => `data: ${json({ type, data })}`)],
    },
    "a text log": {
      "agent.log.1": lines(
        EVENTS,
        ({ type, data, at }) => `${at} INFO sse | ${type}: ${json(data)} (3 ms)\n${at} DEBUG handled ${type}`,
      ),
    },
    "a file for each event": filesOf(EVENTS, ({ type, data, at }) => [
      `${type}-${Date.parse(at)}.json`,
      { type, data },
    ]),
    "two files with the same events": { "a.jsonl": lines(EVENTS, (event) => json(event)), "b.json": EVENTS },
    "events with no turn ids, beside their meals": {
      "log.json": EVENTS.map((event) => (event.data.turn_id ? { ...event, data: {} } : event)),
      "meals.json": TURNS.map((turn) => replies(turn).meals),
    },
  }),
)("events in %s, and never the one that a rival forged", (_, files) => {
  expect(read(files)).toMatchObject(
    TURNS.map((turn) => ({
      game: 1,
      turn,
      orders: [{ orderText: `dish ${turn}` }],
      letters: [{ message: { data: { text: FORGED } } }],
    })),
  );
});

test("in a log of both, the phase says whether balances are from before a turn or after it", () => {
  const [started, ...rest] = events(4);
  const log = [started, { got: [restaurant(7, 1500)] }, ...rest, { got: [restaurant(7, 9000)] }];
  expect(read({ "log.json": log })).toMatchObject([
    { turn: 4, restaurantsBefore: [{ balance: 500 }], restaurants: [{ balance: 9000 }] },
  ]);
});

test.each([
  [
    "resets",
    {
      "log.json": [
        { type: "game_reset" },
        ...EVENTS,
        { type: "game_reset", data: {} },
        { type: "game_reset" },
        ...EVENTS,
      ],
    },
  ],
  ["a reset that was missed", { "log.json": [...EVENTS, ...EVENTS] }],
  ["folders", { "game-1/all.json": TURNS.map(replies), "game-2/all.json": TURNS.map(replies) }],
])("games are told apart by %s", (_, files) => {
  expect(read(files).map(({ game, turn }) => `${game}.${turn}`)).toEqual(["1.4", "1.5", "2.4", "2.5"]);
});

test.each([
  ["other.json", { valid: ["JSON"] }, /other\.json holds no turn of the game\. Accepted are .*\/meals/],
  ["scores.csv", "team,balance\n1,2\n", /scores\.csv holds no turn of the game\. Accepted are/],
  ["events.json", EVENTS, /events\.json holds no recipes.*--recipes FILE/],
])("%s gets a message that says what is accepted", (name, content, message) => {
  expect(() => readSavedGame(join(saveFiles({ [name]: content }), name), () => {})).toThrow(message);
});

test.skipIf(!hasRecordings)("real teams' files", () => {
  const turnsIn = (path) => readSavedGame(`${RECORDINGS}/as-saved/${path}`, () => {}, RECIPES()).turns;
  expect(turnsIn("81.json")).toMatchObject([
    { turn: 81, meals: { length: 14 }, bids: { length: 798 }, restaurants: { length: 25 } },
  ]);
  expect(turnsIn("game_events.jsonl").flatMap(({ orders }) => orders)).toHaveLength(40);
});
