// Plays the real graph on the arena, in virtual time, with a built-in strategy and with one of our own.
//   node examples/compare.mjs
import { adaptive, classic, playVirtualGame, profitOf } from "opuscoli";

/** @type {import("opuscoli").Strategy} */
const generous = {
  ...adaptive,
  name: "generous",
  replan(belief, situation, plan, stock) {
    const revised = adaptive.replan(belief, situation, plan, stock);
    return {
      ...revised,
      menu: revised.menu.map((dish) => ({ ...dish, price: Math.ceil(dish.price * 0.8) })),
    };
  },
};

for (const strategy of [classic, adaptive, generous]) {
  const { audits } = await playVirtualGame({ strategy, arena: { seed: 1, turns: 2 } });
  console.log(strategy.name, audits.map(profitOf));
}
