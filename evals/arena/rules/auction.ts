import { countBy, groupBy } from "es-toolkit";
import type { Bid } from "../../../game/tools.ts";
import { sample } from "../draw.ts";
import type { Game, Team } from "./state.ts";
import { announce, nextId, randomFor } from "./table.ts";

const SHORT_REPORT = "Bid phase closed, check your inventory to know your ingredients.";

/** Common ingredients come in larger lots, and every lot varies from turn to turn. */
function drawSupply(game: Game): (ingredient: string) => number {
  const { supply } = game.state.setup.world;
  if (supply === null) return () => Infinity;
  const uses = game.catalog.recipes.flatMap((recipe) => Object.keys(recipe.ingredients));
  const counts = countBy(uses, (ingredient) => ingredient);
  const random = randomFor(game, "supply");
  const lots = new Map(
    Object.entries(counts).map(([name, count]) => [
      name,
      Math.round(((supply * count) / uses.length) * (0.6 + 0.8 * random())),
    ]),
  );
  return (ingredient) => lots.get(ingredient) ?? 0;
}

export function recordBid(
  { state }: Game,
  team: Team,
  { ingredient, bid, quantity }: Bid,
  won: number,
  status: string,
): void {
  state.bidRows.push({
    id: nextId(state),
    turn: state.turn,
    restaurantId: team.id,
    ingredient,
    bid,
    quantity,
    won,
    status,
  });
}

function reportLine(team: Team, { ingredient, bid, quantity }: Bid, won: number, offered: number): string {
  const failure = offered > 0 ? "Insufficient funds" : "Sold out";
  const result = won > 0 ? `Bought ${won} ${ingredient} for ${won * bid}` : failure;
  return `Restaurant ${team.id} try to buy:${quantity} ${ingredient} at single price of: ${bid} result:${result}`;
}

/** The higher bid is filled first, at its own price. Ties go by lot, drawn once a turn. */
export function runAuction(game: Game): void {
  const { teams, setup } = game.state;
  const { unfundedBid, outbidBid, auctionReport } = setup.switches;
  const lines = sample(teams, teams.length, randomFor(game, "ties")).flatMap((team) =>
    team.bids.map((line) => ({ team, line })),
  );
  const byIngredient = groupBy(lines, ({ line }) => line.ingredient);
  const supplyOf = drawSupply(game);
  const report: string[] = [];
  for (const ingredient of game.catalog.ingredients) {
    let left = supplyOf(ingredient);
    for (const { team, line } of byIngredient[ingredient]?.sort((a, b) => b.line.bid - a.line.bid) ?? []) {
      const offered = Math.min(line.quantity, left);
      const won = offered * line.bid <= team.balance ? offered : 0;
      left -= won;
      team.balance -= won * line.bid;
      team.audit.auctionSpend += won * line.bid;
      team.audit.unitsWon += won;
      if (won > 0) team.stock[ingredient] = (team.stock[ingredient] ?? 0) + won;
      recordBid(game, team, line, won, won > 0 ? "COMPLETED" : offered > 0 ? unfundedBid : outbidBid);
      if (auctionReport === "full") report.push(reportLine(team, line, won, offered));
    }
  }
  if (!setup.autoServe)
    announce(game, "message", { sender: "server", payload: report.join("\n") || SHORT_REPORT });
}
