import { sortBy, sumBy, uniq } from "es-toolkit";
import type { VNode } from "preact";
import { counted, figure } from "../../../game/figures.ts";
import type { Ticket } from "../../../memory/tables/operating.ts";
import type { Kitchen } from "../../view/kitchen.ts";
import { Card, Tag, type Tone } from "../parts.tsx";
import { Table } from "../table.tsx";

const TONES: Record<Ticket["outcome"], Tone> = {
  reading: "warn",
  waiting: "warn",
  serving: "warn",
  served: "good",
  refused: "bad",
  lost: "bad",
};

export function Tickets({ kitchen: { tickets, outcomes } }: { kitchen: Kitchen }): VNode {
  const counts = Object.entries(TONES).map(([outcome, tone]) => {
    const count = outcomes[outcome as Ticket["outcome"]];
    return count && <Tag key={outcome} tone={tone}>{`${count} ${outcome}`}</Tag>;
  });
  const waitOf = ({ servedAt, timestamp }: Ticket): number | null =>
    servedAt && (servedAt - timestamp) / 1000;
  return (
    <Card title="Tickets" note={counts} span={7}>
      <Table
        rows={tickets}
        empty="No customer has come."
        columns={[
          { label: "#", number: ({ ticketId }) => ticketId },
          {
            label: "State",
            text: ({ outcome }) => outcome,
            cell: ({ outcome, paid }) =>
              paid === false ? <Tag tone="bad">unpaid</Tag> : <Tag tone={TONES[outcome]}>{outcome}</Tag>,
          },
          {
            label: "Order",
            grow: "cut",
            text: ({ clientName, orderText }) => `${clientName}: ${orderText}`,
            cell: ({ interpretedDish, orderText, clientName, note }) => (
              <>
                {interpretedDish ?? orderText}
                <small>{note ? `${clientName} · ${note}` : clientName}</small>
              </>
            ),
          },
          { label: "Price", number: ({ price }) => price },
          { label: "Wait", number: waitOf, cell: (ticket) => waitOf(ticket)?.toFixed(1).concat(" s") },
        ]}
      />
    </Card>
  );
}

export function Menu({ kitchen: { menu } }: { kitchen: Kitchen }): VNode {
  return (
    <Card title="Menu" note={counted(menu.length, "dish", "dishes")} span={4}>
      <Table
        rows={sortBy(menu, [({ orders }) => -orders])}
        empty="No menu for this turn."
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

export function Auction({ kitchen: { ingredients, auctionCost } }: { kitchen: Kitchen }): VNode {
  const bids = ingredients.filter(({ asked }) => asked > 0);
  const [won, asked] = [sumBy(bids, (row) => row.won ?? 0), sumBy(bids, (row) => row.asked)];
  const isCounted = bids.some((row) => row.won !== null);
  const note = isCounted
    ? `${figure(won)} of ${figure(asked)} won, for ${figure(auctionCost)}`
    : `${counted(asked, "unit")} wanted`;
  return (
    <Card title="Auction" note={asked > 0 && note} span={4}>
      <Table
        rows={sortBy(bids, [({ won, asked }) => (won ?? asked) - asked, "name"])}
        empty="No bids for this turn."
        columns={[
          { label: "Ingredient", grow: "cut", text: ({ name }) => name },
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
