import { sortBy } from "es-toolkit";
import type { VNode } from "preact";
import type { GameView } from "../../view/view.ts";
import { Card, Tag } from "../parts.tsx";
import { Table } from "../table.tsx";

export function Standings({ game, onPick }: { game: GameView; onPick: (rival: number) => void }): VNode {
  const { field, race, ourId, rivalMenu } = game;
  const rows = (field?.plays ?? []).map((play) => {
    const runner = race?.runners.find(({ restaurantId }) => restaurantId === play.id);
    return { ...play, rank: runner?.rank ?? null, balance: runner?.balance ?? null };
  });
  return (
    <Card
      title="Standings"
      note={field && `Menus and bids of turn ${field.turn}; results of turn ${race?.us.turnId ?? field.turn}`}
      span={7}
    >
      <Table
        rows={sortBy(rows, ["rank"])}
        empty="They come with the first service."
        isMarked={({ id }) => id === ourId}
        columns={[
          { label: "#", number: ({ rank }) => rank },
          {
            label: "Restaurant",
            grow: "cut",
            text: ({ name }) => name,
            cell: ({ id, name }) => (
              <button
                type="button"
                class="pick"
                aria-pressed={id === rivalMenu?.id}
                onClick={() => onPick(id)}
              >
                {name}
              </button>
            ),
          },
          { label: "Balance", number: ({ balance }) => balance },
          { label: "Profit", number: ({ profit }) => profit },
          { label: "Orders", number: ({ orders }) => orders },
          {
            label: "Dishes",
            number: ({ dishes }) => dishes,
            cell: ({ wasOpen }) => (wasOpen ? null : <Tag>closed</Tag>),
          },
          { label: "Price", number: ({ medianPrice }) => medianPrice },
          { label: "Units", number: ({ units }) => units },
          { label: "Bill", number: ({ spent }) => spent },
        ]}
      />
    </Card>
  );
}

export function RivalMenu({ game: { field, rivalMenu } }: { game: GameView }): VNode {
  const name = field?.plays.find(({ id }) => id === rivalMenu?.id)?.name;
  return (
    <Card title="Their menu" note={name && `${name} (or pick another in the standings)`} span={5}>
      <Table
        rows={sortBy(rivalMenu?.dishes ?? [], [({ price }) => -price])}
        empty="No menu to show."
        columns={[
          { label: "Dish", grow: "cut", text: ({ name }) => name },
          { label: "Theirs", number: ({ price }) => price },
          { label: "Ours", number: ({ ourPrice }) => ourPrice },
        ]}
      />
    </Card>
  );
}
