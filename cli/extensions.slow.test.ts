import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";
import { scratch } from "../evals/replay/testing/record.ts";

const ROOT = join(import.meta.dirname, "..");
const MISTAKES = [
  ['on: "health_inspection"', 'on: "health_inspector"'],
  ["{ id, fee }, {", "{ id, fee, fine }, {"],
  ["{ inspection_id: id }", '{ inspection_id: "first" }'],
  ['callWithRetry("pay_inspection"', 'callWithRetry("pay"'],
  ["{ id: turn, fee: FEE }", "{ id: turn }"],
  ["    nodes: {", "    replace: { save_menu: ({ revise }) => ({ menu: revise }) },\n    nodes: {"],
];

it("the compiler accepts the example extension, and catches each mistake in it", () => {
  const example = readFileSync(join(ROOT, "examples/health-inspection.mjs"), "utf8");
  const folder = scratch();
  const files = [["", ""], ...MISTAKES].map(([right, wrong], index) => {
    expect(example).toContain(right);
    writeFileSync(join(folder, `${index}.mjs`), example.replace(right, wrong));
    return join(folder, `${index}.mjs`);
  });
  const { config } = ts.readConfigFile(join(ROOT, "tsconfig.json"), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT);
  const paths = { opuscoli: [join(ROOT, "index.ts")] };
  const program = ts.createProgram(files, {
    ...options,
    allowJs: true,
    noEmit: true,
    paths,
    typeRoots: [join(ROOT, "node_modules/@types")],
  });
  const [clean, ...faulty] = files.map((file) =>
    program
      .getSemanticDiagnostics(program.getSourceFile(file))
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " ")),
  );
  expect(clean).toEqual([]);
  expect(faulty.map((errors) => errors.length > 0)).toEqual(MISTAKES.map(() => true));
});
