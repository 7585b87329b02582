import { parseArgs } from "node:util";
import { describeReplay } from "../replay/describe.ts";
import { checkGate, renewGate } from "./gate.ts";

const { values } = parseArgs({ options: { renew: { type: "boolean" } } });
if (values.renew) await renewGate(import.meta.dirname);

const { replay, failures } = await checkGate(import.meta.dirname);
console.log(describeReplay(replay));
if (failures.length === 0) console.log("The gate passes.");
else {
  console.error(`\nThe gate fails:\n  ${failures.join("\n  ")}`);
  console.error("If the change is intended, run `npm run eval -- --renew` and commit evals/gate.");
  process.exitCode = 1;
}
