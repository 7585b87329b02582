import { sortBy, sumBy, uniq } from "es-toolkit";
import type { VNode } from "preact";
import { counted, figure } from "../../../game/figures.ts";
import type { Kitchen } from "../../view/kitchen.ts";
import { Card, Picker, Tag } from "../parts.tsx";
import { Table } from "../table.tsx";

export function Menu({ kitchen: { menu } }: { kitchen: Kitchen }): VNode {
  return (
    <Card title="Menu" note={counted(menu.length, "dish", "dishes")} span={4}>
      <Table
        rows={sortBy(menu, [({ orders }) => -orders])}
        empty="No menu for this turn."
        keyOf={({ name }) => name}
        columns={[
          { label: "Dish", grow: "cut", text: ({ name }) => name },
          { label: "Price", number: ({ price }) => price },
          { label: "Orders", number: ({ orders }) => orders },
          {
            label: "Left",
            number: ({ portions }) => portions,
            cell: ({ portions }) => (portions === 0 ? <Tag tone="bad">out</Tag> : figure(portions)),
          },
        ]}
      />
    </Card>
  );
}

export function Stock({ kitchen: { ingredients } }: { kitchen: Kitchen }): VNode {
  const stocked = ingredients.filter(({ held }) => held > 0);
  const [left, held] = [sumBy(stocked, (row) => row.left), sumBy(stocked, (row) => row.held)];
  return (
    <Card title="Stock" note={held > 0 && `${figure(left)} of ${counted(held, "unit")} left`} span={4}>
      <Table
        rows={sortBy(stocked, ["left"])}
        empty="Nothing is in stock."
        keyOf={({ name }) => name}
        columns={[
          { label: "Ingredient", grow: "cut", text: ({ name }) => name },
          {
            label: "Left",
            number: ({ left }) => left,
            cell: ({ left, held }) => (
              <>
                {left} of {held} <progress class={left <= 1 ? "bad" : "good"} value={left} max={held} />
              </>
            ),
          },
        ]}
      />
    </Card>
  );
}

function auctionNote({ unitsAsked, unitsWon, auctionCost, isSettled, ingredients }: Kitchen): string {
  const planned = counted(
    sumBy(ingredients, ({ asked }) => asked),
    "unit",
  );
  if (unitsAsked === null)
    return isSettled || unitsWon !== null ? `${planned} planned; no bid was sent` : `${planned} wanted`;
  return unitsWon === null
    ? `${counted(unitsAsked, "unit")} bid for`
    : `${figure(unitsWon)} of ${figure(unitsAsked)} won, for ${figure(auctionCost)}`;
}

interface AuctionProps {
  readonly kitchen: Kitchen;
  readonly picked: string | undefined;
  readonly onPick: (ingredient: string) => void;
}

export function Auction({ kitchen, picked, onPick }: AuctionProps): VNode {
  const bids = kitchen.ingredients.filter(({ asked }) => asked > 0);
  return (
    <Card title="Auction" note={bids.length > 0 && auctionNote(kitchen)} span={4}>
      <Table
        rows={sortBy(bids, [({ won, asked }) => (won ?? asked) - asked, "name"])}
        empty="No bids for this turn."
        keyOf={({ name }) => name}
        isMarked={({ name }) => name === picked}
        columns={[
          {
            label: "Ingredient",
            grow: "cut",
            text: ({ name }) => name,
            cell: ({ name }) => (
              <Picker isPicked={name === picked} onPick={() => onPick(name)}>
                {name}
              </Picker>
            ),
          },
          { label: "Bid", number: ({ bid }) => bid },
          {
            label: "All paid",
            number: ({ field }) => field?.high ?? null,
            cell: ({ field }) => field && uniq([field.low, field.high]).map(figure).join("–"),
          },
          {
            label: "Won",
            number: ({ won }) => won,
            cell: ({ won, asked }) => (
              <span class={(won ?? asked) < asked ? "short" : undefined}>{`${figure(won)} of ${asked}`}</span>
            ),
          },
        ]}
      />
    </Card>
  );
}
