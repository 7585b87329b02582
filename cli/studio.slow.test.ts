import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { ROOT, startDevServer } from "./studio/testing/dev-server.ts";
import { testLivePlay } from "./studio/testing/live-suite.ts";

const GRAPH = "opuscoli";
let server;
beforeAll(async () => {
  server = await startDevServer();
});
afterAll(() => server?.stop());

async function newThread(context = {}) {
  const { runs, threads } = server.client;
  const { thread_id: id } = await threads.create();
  const run = (options = {}) =>
    runs.wait(id, GRAPH, { context: { strategy: "classic", ...context }, ...options });
  return {
    id,
    run,
    send: (command, options = {}) => run({ input: { command }, ...options }),
    state: () => threads.getState(id, undefined, { subgraphs: true }),
    edit: (values, checkpoint?) => threads.updateState(id, { values, checkpoint }),
  };
}

const cheapBasket = (plan) => plan.bids.slice(0, 2).map((bid) => ({ ...bid, bid: 3, quantity: 2 }));

describe.concurrent("npm run dev, with no settings", () => {
  it("draws every role, step and edge once", async () => {
    const { nodes, edges } = await server.client.assistants.getGraph(GRAPH, { xray: true });
    const lines = edges.map(({ source, target }) => `${source} > ${target}`);
    expect(new Set(lines).size).toBe(lines.length);
    expect(lines).toEqual(
      expect.arrayContaining([
        "patron > strategy",
        "strategy > chef:__start__",
        "chef:__end__ > magazzini:__start__",
        "pr:__end__ > escalation",
        "patron > sandbox",
        "sandbox > patron",
      ]),
    );
    expect(nodes.map(({ id }) => id)).toEqual(
      expect.arrayContaining([
        "chef:save_menu",
        "magazzini:place_bids",
        "pr:triage",
        "evaluator:close_books",
      ]),
    );
  });

  it("describes every field of the input and context forms", async () => {
    const { input_schema, context_schema } = await server.client.assistants.getSchemas(GRAPH);
    expect(Object.keys(input_schema.properties)).toEqual(["command", "events"]);
    expect(context_schema.properties.strategy.enum).toContain("classic");
    for (const field of Object.values({ ...input_schema.properties, ...context_schema.properties }))
      expect(field.description).toBeTruthy();
  });

  it("answers Studio's page, and refuses any other", async () => {
    const from = (origin) =>
      fetch(`${server.url}/threads`, { method: "POST", body: "{}", headers: { origin } });
    const studio = await from("https://smith.langchain.com");
    expect([studio.status, studio.headers.get("access-control-allow-origin")]).toEqual([
      200,
      "https://smith.langchain.com",
    ]);
    expect((await from("https://smith.langchain.com.example.com")).status).toBe(403);
  });

  it("streams a turn through every role, and starts the next with a new plan", async () => {
    const thread = await newThread();
    const options = {
      input: { command: "Play a turn!" },
      context: { strategy: "classic" },
      streamMode: "updates",
    };
    const seen = new Set();
    for await (const { event, data } of server.client.runs.stream(thread.id, GRAPH, options))
      if (event === "updates") for (const node of Object.keys(data)) seen.add(node);
    expect([...seen]).toEqual(
      expect.arrayContaining(["patron", "strategy", "chef", "magazzini", "maitre", "brigata", "evaluator"]),
    );

    const { values } = await thread.state();
    expect(values.clock).toMatchObject({ turn: 1, phase: "stopped" });
    expect(values.tickets).toHaveLength(values.arena.orders);
    expect(values.arena.served).toBeGreaterThan(0);
    for (const field of ["bids", "menu", "stock"]) expect(Object.keys(values[field])).not.toEqual([]);

    await thread.send("next phase", { interruptBefore: ["strategy"] });
    const unplanned = (await thread.state()).values;
    expect(unplanned).toMatchObject({ bids: [], menu: [], tickets: [] });
    expect(unplanned.plan ?? undefined).toBeUndefined();
    expect((await thread.run()).plan.turn).toBe(2);
  });

  it("bids a plan that was edited before Magazzini, and a fork goes back to before the auction", async () => {
    const thread = await newThread();
    const { plan } = await thread.send("next phase");
    await thread.send("next phase", { interruptBefore: ["magazzini"] });
    const { checkpoint, next } = await thread.state();
    expect(next).toEqual(["magazzini"]);

    await thread.edit({ plan: { ...plan, bids: cheapBasket(plan) } });
    expect((await thread.run()).bids).toEqual(cheapBasket(plan));
    expect((await thread.send("next phase")).arena.balance).toBe(2000 - 12);

    const fork = await thread.run({ checkpoint });
    expect(fork).toMatchObject({ clock: { phase: "closed_bid" }, arena: { balance: 2000 }, bids: plan.bids });
    expect((await thread.send("next phase")).arena.balance).toBeLessThan(2000 - 12);
  });

  it("stops inside a subgraph, and saves the menu as it was edited there", async () => {
    const thread = await newThread({ breakBefore: ["save_menu"] });
    for (let phase = 0; phase < 3; phase++) await thread.send("next phase");
    const [{ name, state: inner }] = (await thread.state()).tasks;
    expect([name, inner.next]).toEqual(["chef", ["save_menu"]]);

    const { revised } = inner.values;
    const dish = { ...revised.menu[0], price: 77 };
    await thread.edit({ revised: { ...revised, menu: [dish] } }, inner.checkpoint);
    expect((await thread.run()).menu).toEqual([{ name: dish.name, price: 77 }]);

    const { tickets } = await thread.send({ order: `I'd like a ${dish.name}`, name: "Ada" });
    expect(tickets.find(({ clientName }) => clientName === "Ada")).toMatchObject({
      outcome: "served",
      price: 77,
    });
  });

  it("takes an edit to the plan before the Chef, and refuses one that breaks the rules", async () => {
    const thread = await newThread();
    await thread.send("next phase");
    const { plan } = await thread.send("next phase");
    await thread.send("next phase", { interruptBefore: ["chef"] });
    const priced = (price) => ({ plan: { ...plan, menu: [{ ...plan.menu[0], price }] } });
    await expect(thread.edit(priced(5000))).rejects.toThrow();
    await thread.edit(priced(50));
    expect((await thread.run()).menu).toEqual([{ name: plan.menu[0].name, price: 50 }]);
  });

  it("forks from inside a subgraph", async () => {
    const thread = await newThread();
    const { plan } = await thread.send("next phase");
    await thread.send("next phase", { context: { breakBefore: ["place_bids"] } });
    const [{ state: inner }] = (await thread.state()).tasks;
    expect(inner.next).toEqual(["place_bids"]);
    expect((await thread.run()).bids).toEqual(plan.bids);

    expect((await thread.send("next phase")).arena.balance).toBeLessThan(2000);
    const fork = await thread.run({ checkpoint: inner.checkpoint });
    expect(fork).toMatchObject({ clock: { phase: "closed_bid" }, arena: { balance: 2000 }, bids: plan.bids });
  });

  it("resumes a fan-out of orders from its snapshot", async () => {
    const thread = await newThread();
    await thread.send("order: ", { interruptBefore: ["maitre"] });
    expect((await thread.state()).next).toContain("maitre");
    const { tickets } = await thread.run();
    expect(tickets.find(({ clientName }) => clientName === "Walk-in Guest").outcome).toBe("served");
  });

  it.each([
    ["approve", () => "Approve", (plan) => plan.bids],
    ["edit", (plan) => ({ bids: cheapBasket(plan) }), cheapBasket],
    ["refuse", () => "refuse", () => []],
  ])("lets a person %s the bids", async (_, answer, placed) => {
    const thread = await newThread({ approveBids: true });
    const { plan } = await thread.send("next phase");
    expect((await thread.send("next phase")).__interrupt__[0].value.bids).toEqual(plan.bids);
    const again = await thread.run({ command: { resume: "perhaps" } });
    expect(again.__interrupt__[0].value.question).toMatch(/not understood/);
    expect((await thread.run({ command: { resume: answer(plan) } })).bids).toEqual(placed(plan));
  });

  it("opens a turn of the recording that ships with the project", async () => {
    const thread = await newThread({
      recordedTurn: { path: join(ROOT, "evals/gate/recording.jsonl.br"), turn: 2 },
    });
    expect((await thread.send("next phase")).plan.turn).toBe(2);
    const { clock, tickets } = await thread.send("play a turn");
    expect(clock).toMatchObject({ turn: 2, phase: "stopped" });
    expect(tickets.map(({ outcome }) => outcome)).toContain("served");
  });

  it("names what is wrong with an input, and the thread goes on", async () => {
    const thread = await newThread();
    await expect(thread.send("dance")).rejects.toThrow(/dance.* is not a command/);
    await expect(thread.send("next phase", { context: { breakBefore: ["nap"] } })).rejects.toThrow(
      /no subgraph has a step .*nap/i,
    );
    const { talk } = await thread.send("message: Let us form an alliance.");
    expect(talk.map(({ direction }) => direction)).toEqual(["IN", "OUT"]);
  });
});

describe("play --via", () => testLivePlay(() => server));
