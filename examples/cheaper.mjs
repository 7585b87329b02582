// adaptive, with every price 20% lower. Judge it with:
//   opuscoli eval compare adaptive examples/cheaper.mjs
// or ask what it would have earned in one recorded turn:
//   opuscoli eval compare adaptive examples/cheaper.mjs --on data --turn 2

const PRICES = 0.8;

export default ({ adaptive }) => ({
  ...adaptive,
  name: "cheaper",
  replan(belief, situation, plan, stock) {
    const revised = adaptive.replan(belief, situation, plan, stock);
    const menu = revised.menu.map((dish) => ({ ...dish, price: Math.ceil(PRICES * dish.price) }));
    return { ...revised, menu };
  },
});
