import type { VNode } from "preact";
import { counted } from "../../../game/figures.ts";
import type { Talk } from "../../view/talk.ts";
import { Card, Tag } from "../parts.tsx";
import { Table } from "../table.tsx";

export function Messages({ talk: { messages, verdicts } }: { talk: Talk }): VNode {
  const counts = Object.entries(verdicts).map(([verdict, count]) => (
    <Tag key={verdict}>{`${count} ${verdict}`}</Tag>
  ));
  return (
    <Card title="Messages" note={counts} span={7}>
      <Table
        rows={messages}
        empty="Nobody has written in this turn."
        keyOf={({ position }) => position}
        columns={[
          {
            label: "Message",
            grow: "wrap",
            text: ({ text }) => text,
            cell: ({ direction, counterpartName, text }) => (
              <>
                <small>
                  {direction === "IN" ? "From" : "To"} <bdi>{counterpartName}</bdi>
                </small>
                {text}
              </>
            ),
          },
          {
            label: "PR's verdict",
            text: ({ verdict }) => verdict,
            cell: ({ verdict }) => <Tag>{verdict}</Tag>,
          },
        ]}
      />
    </Card>
  );
}

export function Trades({ talk: { trades } }: { talk: Talk }): VNode {
  return (
    <Card title="Trades" span={5}>
      <Table
        rows={trades}
        empty="No trade in this turn."
        keyOf={({ entryId }) => entryId}
        columns={[
          { label: "Side", text: ({ side }) => (side === "BUY" ? "Bought" : "Sold") },
          { label: "Ingredient", grow: "cut", text: ({ ingredient }) => ingredient },
          { label: "Why", text: ({ reason }) => reason },
          { label: "Units", number: ({ quantity }) => quantity },
          { label: "Total", number: ({ price }) => price },
        ]}
      />
    </Card>
  );
}

export function Tokens({ talk: { usage, tokensInGame } }: { talk: Talk }): VNode {
  return (
    <Card title="Tokens" note={`${counted(tokensInGame, "token")} in this game`} span={5}>
      <Table
        rows={usage}
        empty="No model was called in this turn."
        keyOf={({ role }) => role}
        columns={[
          { label: "Role", grow: "cut", text: ({ role }) => role },
          { label: "Calls", number: ({ calls }) => calls },
          { label: "Failed", number: ({ failed }) => failed },
          { label: "Tokens", number: ({ tokens }) => tokens },
          { label: "Mean ms", number: ({ meanMs }) => meanMs },
        ]}
      />
    </Card>
  );
}
