import { truncate } from "es-toolkit/compat";
import type { VNode } from "preact";
import type { Race } from "../../view/race.ts";
import type { GameView } from "../../view/view.ts";
import { Card, Empty } from "../parts.tsx";
import { colour, line, Plot, type Series } from "../plot.tsx";

function balancesOf({ turns, runners, us, rival }: Race): Series[] {
  return runners.map(({ restaurantId, name, balances }) => {
    const points = turns.map((x, index) => ({ x, y: balances[index] ?? null }));
    if (restaurantId === us.restaurantId) return { ...line("Us", points, "us"), borderWidth: 3, order: 0 };
    if (restaurantId === rival.restaurantId) return { ...line(truncate(name), points, "rival"), order: 1 };
    return { ...line("", points, "others"), pointHoverRadius: 0, order: 2 };
  });
}

export function Balances({ game: { race } }: { game: GameView }): VNode {
  return (
    <Card title="Balances" note="The highest at the end wins" span={6}>
      {race ? (
        <Plot label="Every restaurant's balance by turn" xTitle="Turn" series={() => balancesOf(race)} />
      ) : (
        <Empty>No standings yet.</Empty>
      )}
    </Card>
  );
}

export function Profits({ game: { results } }: { game: GameView }): VNode {
  const series = (): Series[] => [
    {
      ...line(
        "Expected",
        results.map(({ turnId, expectedMargin }) => ({ x: turnId, y: expectedMargin })),
        "text",
      ),
      borderWidth: 1.5,
      borderDash: [4, 3],
    },
    {
      type: "bar",
      label: "Real",
      data: results.map(({ turnId, margin }) => ({ x: turnId, y: margin })),
      backgroundColor: colour("us"),
      borderRadius: 2,
      maxBarThickness: 32,
    },
  ];
  return (
    <Card title="Profit by turn" note="Without the grant" span={6}>
      {results.length > 0 ? (
        <Plot label="Our real and expected profit by turn" xTitle="Turn" series={series} />
      ) : (
        <Empty>No finished turn yet.</Empty>
      )}
    </Card>
  );
}
