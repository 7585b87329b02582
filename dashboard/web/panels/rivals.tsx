import { sortBy } from "es-toolkit";
import type { VNode } from "preact";
import type { GameView } from "../../view/view.ts";
import { Card, Picker, Tag } from "../parts.tsx";
import { Table } from "../table.tsx";

export function Standings({ game, onPick }: { game: GameView; onPick: (rival: number) => void }): VNode {
  const { field, race, ourId, rivalMenu } = game;
  const rows = (field?.plays ?? []).map((play) => {
    const runner = race?.runners.find(({ restaurantId }) => restaurantId === play.id);
    return { ...play, rank: runner?.rank ?? null, balance: runner?.balance ?? null };
  });
  const results = !race
    ? "no results yet"
    : field?.resultsTurn === race.us.turnId
      ? `results of turn ${race.us.turnId}`
      : `balances after turn ${race.us.turnId}${field?.resultsTurn ? `; results of turn ${field.resultsTurn}` : ""}`;
  return (
    <Card title="Standings" note={field && `Menus and bids of turn ${field.turn}; ${results}`} span={7}>
      <Table
        rows={sortBy(rows, ["rank"])}
        empty="They come with the first service."
        keyOf={({ id }) => id}
        isMarked={({ id }) => id === ourId}
        columns={[
          { label: "#", number: ({ rank }) => rank, isRank: true },
          {
            label: "Restaurant",
            grow: "cut",
            text: ({ name }) => name,
            cell: ({ id, name }) => (
              <Picker isPicked={id === rivalMenu?.id} onPick={() => onPick(id)}>
                {name}
              </Picker>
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
  const play = field?.plays.find(({ id }) => id === rivalMenu?.id);
  const note = play && (
    <>
      <bdi>{play.name}</bdi> (or pick another in the standings)
    </>
  );
  return (
    <Card title="Their menu" note={note} span={5}>
      {play?.wasOpen === false && (
        <p>
          <Tag tone="bad">closed</Tag> No customer could order from it in turn {field?.turn}.
        </p>
      )}
      <Table
        key={rivalMenu?.id}
        rows={sortBy(rivalMenu?.dishes ?? [], [({ price }) => -price])}
        empty="No menu to show."
        keyOf={({ name }) => name}
        columns={[
          { label: "Dish", grow: "cut", text: ({ name }) => name },
          { label: "Theirs", number: ({ price }) => price },
          { label: "Ours", number: ({ ourPrice }) => ourPrice },
        ]}
      />
    </Card>
  );
}
