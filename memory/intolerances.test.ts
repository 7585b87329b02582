import pino from "pino";
import { expect, onTestFinished, test } from "vitest";
import { trapCatalog } from "../game/orders/testing/catalog.ts";
import { openDatabase } from "./database.ts";
import { openMemory } from "./memory.ts";
import { matchMeals } from "./tickets.ts";

test.each([
  [["I'm intolerant to Carne di Tritone"], "refused"],
  [["no Carne di Tritone please"], "refused"],
  [["allergic to Carne di Tritone and Pepe di Città"], "refused"],
  [["I'm intolerant to Carne di Tritone", "senza carne"], "refused"],
  [["senza carne"], "waiting"],
  [["I don't like Carne di Tritone"], "waiting"],
  [["no Carne di Tritone tonight"], "waiting"],
])("after %j, the customer's order of a dish with it is %s", (remarks, outcome) => {
  const db = openDatabase(":memory:");
  onTestFinished(() => void db.close());
  const { game } = openMemory(db, { server: "arena", restaurantId: 1 }, pino({ level: "silent" }));
  game.setRecipes(trapCatalog.recipes);
  game.enter(1, "serving");
  const requests = [
    ...remarks.map((remark) => `Torta: il Giorno Senza Fine, ${remark}`),
    "Zuppa Lunare del Pescatore",
  ];
  const meals = requests.map((request, id) => {
    return { id: String(id), customerId: "7", customer: { name: "Uma" }, request, status: "pending" };
  });
  expect(matchMeals(game, game.service, meals).at(-1).outcome).toBe(outcome);
});
