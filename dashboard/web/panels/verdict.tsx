import type { VNode } from "preact";
import { counted, figure, ordinal, span } from "../../../game/figures.ts";
import type { Race } from "../../view/race.ts";
import type { GameView } from "../../view/view.ts";
import { Card, Empty, Tag } from "../parts.tsx";

export function placeOf({ us, runners }: Race): string {
  return `${ordinal(us.rank)} of ${runners.length}`;
}

function paceOf(lead: number, gain: number | null): string {
  if (!gain) return "";
  const pace = `${figure(Math.abs(gain))} a turn`;
  if (lead * gain >= 0) return `${gain > 0 ? "Pulling away" : "Falling back"} by ${pace}.`;
  return `${gain > 0 ? "We are" : "They are"} gaining ${pace}: level in ${counted(Math.ceil(-lead / gain), "turn")}.`;
}

export function Verdict({ game: { race, totals } }: { game: GameView }): VNode {
  const lead = race ? race.us.balance - race.rival.balance : 0;
  const figures = {
    Balance: totals?.balance,
    Profit: totals?.profit,
    Served: totals?.served,
    Lost: totals?.lost,
  };
  return (
    <section
      class={`card span-4 verdict ${lead > 0 ? "good" : lead < 0 ? "bad" : "plain"}`}
      aria-label="Verdict"
    >
      {totals && <p class="muted">After turn {totals.turn}</p>}
      {race ? (
        <>
          <p class="headline">
            {lead > 0 ? "Winning" : lead < 0 ? "Behind" : "Level"} <span>{placeOf(race)}</span>
          </p>
          <p class="lead">
            {lead !== 0 && <strong>{figure(Math.abs(lead))} </strong>}
            {lead > 0 ? "ahead of" : lead < 0 ? "behind" : "With"} <bdi>{race.rival.name}</bdi>
          </p>
          <p class="muted">{paceOf(lead, race.gain)}</p>
        </>
      ) : (
        <>
          <p class="headline">No standings yet</p>
          <p class="muted">They come when the player sees a turn end.</p>
        </>
      )}
      <dl class="figures">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure(value)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

const MEASURES = [
  ["Profit", "profit"],
  ["Customers", "orders"],
  ["Dishes listed", "dishes"],
  ["Median price", "medianPrice"],
  ["Auction bill", "spent"],
] as const;

export function Duel({ game: { duel } }: { game: GameView }): VNode {
  return (
    <Card title="Against the rival to beat" note={duel && `Turn ${duel.turn}`} span={4}>
      {duel ? (
        <>
          <p>{duel.edge}</p>
          <table class="duel">
            <thead>
              <tr>
                <td />
                <th class="number us">Us</th>
                <th class="number rival">{duel.rival.name}</th>
              </tr>
            </thead>
            <tbody>
              {MEASURES.map(([label, key]) => (
                <tr key={key}>
                  <td>{label}</td>
                  <td class="number">{figure(duel.us[key])}</td>
                  <td class="number">{figure(duel.rival[key])}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </>
      ) : (
        <Empty>No finished turn to compare.</Empty>
      )}
    </Card>
  );
}

/** A leak above this share of the possible profit is marked. */
const DEAR = 0.05;

export function Leaks({
  game: {
    leaks: { turns, potential, list },
  },
}: {
  game: GameView;
}): VNode {
  const [low, high] = [turns[0], turns.at(-1)];
  const shareOf = (cost: number): number => cost / Math.max(potential, cost);
  return (
    <Card
      title="What it is costing us"
      note={
        low !== undefined && high !== undefined && `${low === high ? "Turn" : "Turns"} ${span({ low, high })}`
      }
      span={4}
    >
      {list.length > 0 ? (
        <table class="leaks">
          <thead>
            <tr>
              <td />
              <th class="number">Count</th>
              <th class="number">Cost</th>
            </tr>
          </thead>
          <tbody>
            {list.map(({ cause, count, cost, isMishap }) => (
              <tr key={cause}>
                <td class="wrap">{cause}</td>
                <td class="number">{figure(count)}</td>
                <td class="number">
                  {cost ? (
                    <Tag
                      tone={isMishap || shareOf(cost) > DEAR ? "bad" : "plain"}
                    >{`${figure(cost)} · ${figure(100 * shareOf(cost))}%`}</Tag>
                  ) : (
                    "–"
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <Empty>{turns.length > 0 ? "Nothing has been lost." : "No turn yet."}</Empty>
      )}
    </Card>
  );
}
