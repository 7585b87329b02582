import type { VNode } from "preact";
import type { Ticket } from "../../../memory/tables/operating.ts";
import type { Kitchen } from "../../view/kitchen.ts";
import { Card, Picker, Tag, type Tone } from "../parts.tsx";
import { Table } from "../table.tsx";

const TONES: Record<Ticket["outcome"], Tone> = {
  reading: "warn",
  waiting: "warn",
  serving: "warn",
  served: "good",
  refused: "bad",
  lost: "bad",
};

interface TicketsProps {
  readonly kitchen: Kitchen;
  readonly picked: number | undefined;
  readonly onPick: (ticketId: number) => void;
}

export function Tickets({ kitchen: { tickets, outcomes, orders }, picked, onPick }: TicketsProps): VNode {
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
        empty={orders === null ? "The player did not see this service." : "No customer has come."}
        keyOf={({ ticketId }) => ticketId}
        isMarked={({ ticketId }) => ticketId === picked}
        isHeld={picked !== undefined}
        columns={[
          { label: "#", number: ({ ticketId }) => ticketId, isRank: true },
          {
            label: "State",
            text: ({ outcome }) => outcome,
            cell: ({ outcome, paid }) =>
              paid === false ? <Tag tone="bad">unpaid</Tag> : <Tag tone={TONES[outcome]}>{outcome}</Tag>,
          },
          {
            label: "Order",
            grow: "cut",
            text: ({ interpretedDish, orderText }) => interpretedDish ?? orderText,
            cell: ({ ticketId, interpretedDish, orderText, clientName }) => (
              <Picker isPicked={ticketId === picked} onPick={() => onPick(ticketId)}>
                {interpretedDish ?? "No dish read"}
                <small>
                  <bdi>{clientName}</bdi>: {orderText}
                </small>
              </Picker>
            ),
          },
          { label: "Price", number: ({ price }) => price },
          { label: "Wait", number: waitOf, cell: (ticket) => waitOf(ticket)?.toFixed(1).concat(" s") },
        ]}
      />
    </Card>
  );
}
