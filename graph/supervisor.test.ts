import { expect, it } from "vitest";
import { ROLES } from "../memory/routes.ts";
import { stageOf } from "../nodes/stage.ts";
import { createGraph } from "./supervisor.ts";

const graph = createGraph({ stage: stageOf(undefined) });

it("routes through the Patron, with four roles as subgraphs", async () => {
  const { edges } = await graph.getGraphAsync();
  const targets = (from) => edges.filter(({ source }) => source === from).map(({ target }) => target);
  expect(targets("patron").sort()).toEqual([...ROLES, "__end__"].sort());
  for (const role of ROLES) expect(targets(role)).toEqual(["patron"]);
  const subgraphs = [];
  for await (const [name] of graph.getSubgraphsAsync()) subgraphs.push(name);
  expect(subgraphs.sort()).toEqual(["chef", "evaluator", "magazzini", "pr"]);
});

it("is what the docs draw", async () => {
  const drawing = (await graph.getGraphAsync({ xray: true })).drawMermaid({ withStyles: false });
  await expect(
    `# The graph\n\nDrawn from the code by \`npx vitest run graph/supervisor -u\`. [Architecture](architecture.md) explains it.\n\n\`\`\`mermaid\n${drawing}\`\`\`\n`,
  ).toMatchFileSnapshot("../docs/graph.md");
});
