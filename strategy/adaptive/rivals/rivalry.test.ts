import { range } from "es-toolkit";
import { median } from "simple-statistics";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../../game/random.ts";
import { recordOf, revenueOf, situationOf, someCatalog, someRivals } from "../../testing/world.ts";
import { adaptive } from "../adaptive.ts";

const catalog = someCatalog();
const world = { pull: (price) => Math.exp(-price / 500), crowd: 900 };
const RIVAL = 40;
const BALANCE = 200_000;
const everythingAt = (price) => catalog.recipes.map(({ name }) => ({ name, price }));
const priceOf = ({ menu }) => median(menu.map(({ price }) => price));

/** Five turns beside a big rival whose menu is `menuAfter(our last)`. Gives our next plan, for a lead over it. */
function playBeside(menuAfter, rows = []) {
  let [belief, last] = [adaptive.prior(catalog), everythingAt(500)];
  const at = (turn, lead) =>
    situationOf(catalog, {
      balance: BALANCE,
      random: seededRandom("turn", turn),
      rivals: [
        ...someRivals(catalog).slice(2),
        { id: RIVAL, balance: BALANCE - lead, reputation: 100, isOpen: true, menu: menuAfter(last) },
      ],
    });
  for (const turn of range(5)) {
    const situation = { ...at(turn, 0), turn };
    const plan = adaptive.plan(belief, situation);
    belief = adaptive.learn(belief, { ...recordOf(world, situation, plan), bids: rows }, catalog);
    last = plan.menu;
  }
  return (lead) => adaptive.plan(belief, at(5, lead));
}

describe("beside a rival that keeps its menu", () => {
  const planWith = playBeside(() => everythingAt(500));

  it("plays for profit when far ahead, and says so", () => {
    expect(planWith(5e6).explanation[0]).toBe("Playing for profit: no rival is close.");
  });

  it("comes down towards the price that earns most for each listing when the rival is close, and names it", () => {
    const close = planWith(1000);
    expect(close.explanation[0]).toMatch(
      /first place against restaurant 40, which is 1,000 behind us\. Prices/,
    );
    expect(priceOf(close)).toBeLessThan(0.9 * priceOf(planWith(5e6)));
    expect(priceOf(close)).toSatisfy((price) => price > 400 && price < 625);
  });
});

describe("beside a rival that copies our last menu 10% cheaper", () => {
  const planWith = playBeside((ours) =>
    ours.map(({ name, price }) => ({ name, price: Math.ceil(0.9 * price) })),
  );

  it("sees the copy, and moves to a price at which the cut loses money", () => {
    const plan = planWith(-1000);
    const perListing = (price) => price * world.pull(price);
    expect(plan.explanation[0]).toMatch(/copies our menu at 90% of our prices/);
    expect(perListing(priceOf(plan))).toBeGreaterThan(1.01 * perListing(0.9 * priceOf(plan)));
  });

  it("does not give up the turn to spite it", () => {
    const [close, far] = [-1000, 5e6].map((lead) => revenueOf(world, planWith(lead).menu, catalog));
    expect(close).toBeGreaterThan(0.75 * far);
  });
});

describe("where lots sell out", () => {
  const row = (restaurantId, priceForEach, status) => (ingredient) => ({
    restaurantId,
    ingredient,
    quantity: 30,
    priceForEach,
    status,
  });
  const rows = [row(RIVAL, 2, "COMPLETED"), row(5, 1, "CANCELLED"), row(6, 1, "CANCELLED")].flatMap((of) =>
    catalog.ingredients.map(of),
  );
  const planWith = playBeside(() => everythingAt(500), rows);
  const corners = ({ reasons }) =>
    Object.keys(reasons).filter((name) => /leave restaurant 40 without/.test(reasons[name]));

  it("buys up what a close rival needs, and nothing when it is far behind", () => {
    const close = planWith(0);
    const [first] = corners(close);
    expect(close.bids.find(({ ingredient }) => ingredient === first).bid).toBeGreaterThan(2);
    // The line names only the first few.
    expect(corners(close)).toContain(/We bid for all the (ingredient \d+)/.exec(close.explanation[0])?.[1]);
    expect(corners(planWith(5e6))).toEqual([]);
  });

  it("expects the rival to raise its bid only after it was left short", () => {
    const cornerBid = (plan) => plan.bids.find(({ ingredient }) => ingredient === corners(plan)[0]).bid;
    const outbid = [row(RIVAL, 2, "CANCELLED"), row(7, 3, "COMPLETED")].map((of) => of("ingredient 0"));
    const others = rows.filter(({ ingredient }) => ingredient !== "ingredient 0");
    expect(cornerBid(planWith(0))).toBe(3);
    expect(cornerBid(playBeside(() => everythingAt(500), [...others, ...outbid])(0))).toBe(4);
  });
});
