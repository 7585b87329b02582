// Times the adaptive strategy inside whole games. Run: npx tsx evals/tournament/plan-time.ts
import { mapValues } from "es-toolkit";
import { median } from "simple-statistics";
import { adaptive } from "../../strategy/adaptive/adaptive.ts";
import { generateRecipes } from "../arena/recipes/generate.ts";
import { drawWorld, type Family } from "../arena/world.ts";
import { playGame } from "./play.ts";

const LAST_TURNS = 12;

function measure(family: Family, recipes: number, turns: number): object {
  const times = { plan: [] as number[], replan: [] as number[], learn: [] as number[] };
  const timed =
    <Args extends unknown[], Value>(into: number[], run: (...args: Args) => Value) =>
    (...args: Args): Value => {
      const start = performance.now();
      const value = run(...args);
      into.push(performance.now() - start);
      return value;
    };
  const strategy = {
    ...adaptive,
    plan: timed(times.plan, adaptive.plan),
    replan: timed(times.replan, adaptive.replan),
    learn: timed(times.learn, adaptive.learn),
  };
  playGame(
    strategy,
    { seed: 1, world: drawWorld(family, 1), recipes: generateRecipes(recipes), turns },
    "off",
  );
  const describe = (all: number[]): string => {
    const last = all.slice(-LAST_TURNS);
    return `${median(last).toFixed(0)} (${Math.max(...last).toFixed(0)})`;
  };
  return { family, recipes, turns, ...mapValues(times, describe) };
}

console.log(`Milliseconds over the last ${LAST_TURNS} turns: median (slowest). The first row starts cold.`);
console.table([
  measure("recorded", 287, 12),
  measure("hidden-meals", 287, 12),
  measure("scarce", 287, 12),
  measure("recorded", 287, 200),
  measure("recorded", 2870, 12),
  measure("scarce", 2870, 12),
]);
