// A strategy of your own. Enter it with:
//   opuscoli eval tournament --strategy examples/flat-price.mjs
// It lists every dish at one price, and moves that price the way that last raised its revenue.
// Only `plan` is required; strategy/strategy.ts describes all five functions.

export default {
  name: "flat-price",

  // What `opuscoli eval tune examples/flat-price.mjs` searches. `prior` is given the values in force.
  parameters: {
    price: { value: 400, min: 100, max: 1000, step: 1, description: "The first turn's price" },
    bid: { value: 2, min: 1, max: 5, step: 1, description: "The bid for each unit" },
    safety: { value: 2, min: 1, max: 5, description: "Stock for this many times the last turn's orders" },
  },

  prior: (_, { price, bid, safety }) => ({ price, bid, safety, step: 1.25, revenue: 0, orders: 40 }),

  learn(belief, { restaurants, ourId }) {
    const ours = restaurants.find(({ id }) => id === ourId);
    if (!ours?.orders || ours.revenue === null) return belief;
    const step = ours.revenue > belief.revenue ? belief.step : 1 / belief.step;
    return {
      ...belief,
      price: Math.min(1000, Math.max(20, Math.round(belief.price * step))),
      step,
      revenue: ours.revenue,
      orders: Math.max(10, ours.orders.length),
    };
  },

  plan({ price, bid, safety, orders }, { catalog, balance }) {
    const expectedOrders = orders / catalog.recipes.length;
    const needs = new Map();
    for (const { ingredients } of catalog.recipes) {
      for (const [ingredient, units] of Object.entries(ingredients)) {
        needs.set(ingredient, (needs.get(ingredient) ?? 0) + safety * units * expectedOrders);
      }
    }
    const cost = bid * [...needs.values()].reduce((total, units) => total + units + 1, 0);
    const affordable = Math.min(1, balance / cost);
    return {
      menu: catalog.recipes.map(({ name }) => ({ name, price, expectedOrders })),
      bids: [...needs]
        .map(([ingredient, units]) => ({
          ingredient,
          bid,
          quantity: Math.floor((units + 1) * affordable),
        }))
        .filter(({ quantity }) => quantity > 0),
      explanation: [`Every dish at ${price}, with stock for ${safety * orders} orders.`],
    };
  },
};
