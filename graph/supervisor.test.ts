import { expect, it } from "vitest";
import { MESSAGES } from "../nodes/messages.ts";
import { withDependencies } from "../nodes/step.ts";
import { createGraph } from "./supervisor.ts";

const graph = createGraph({ provide: withDependencies(undefined) });

it("draws the turn as labelled hand-offs, and no role returns to the Patron", async () => {
  const { edges } = await graph.getGraphAsync();
  const handOffs = edges.filter(
    ({ source, target }) => !["__start__", "patron"].includes(source) && target !== "__end__",
  );
  expect(handOffs.map(({ source, data, target }) => `${source} -${data}-> ${target}`).sort()).toEqual([
    "chef -ingredient_request-> magazzini",
    "chef -menu_ready-> door",
    "escalation -strategic_decision-> pr",
    "magazzini -bids_placed-> door",
    "magazzini -ingredient_report-> chef",
    "magazzini -trade_decision-> pr",
    "pr -strategic_escalation-> escalation",
    "pr -trade_proposal-> magazzini",
    "strategy -phase_directive-> chef",
    "timekeeper -phase_change-> agenda",
  ]);
  const subgraphs = [];
  for await (const [name] of graph.getSubgraphsAsync()) subgraphs.push(name);
  expect(subgraphs.sort()).toEqual(["chef", "evaluator", "magazzini", "pr"]);
});

it("is what the docs draw", async () => {
  const draw = async (options) =>
    `\`\`\`mermaid\n${(await graph.getGraphAsync(options)).drawMermaid({ withStyles: false })}\`\`\``;
  const rows = Object.entries(MESSAGES).map(([type, { about, route }]) => {
    const handler = [route.to, route.step ?? []].flat().join(" ▸ ");
    return `| \`${type}\` | ${about} | ${route.lane} | ${route.priority ?? "normal"} | ${route.from ?? "patron"} | ${handler} |`;
  });
  const page = [
    "# The graph",
    "This page is written from the code by `npx vitest run graph/supervisor -u`. [Architecture](architecture.md) explains it.",
    "## The roles",
    await draw(),
    "## The messages",
    ["| Message | Means | Lane | Priority | From | To |", "|---|---|---|---|---|---|", ...rows].join("\n"),
    "## Every step",
    await draw({ xray: true }),
  ];
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot("../docs/graph.md");
});
