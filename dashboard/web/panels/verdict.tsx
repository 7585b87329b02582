import { sumBy } from "es-toolkit";
import type { VNode } from "preact";
import { counted, figure } from "../../format.ts";
import type { Race } from "../../view/race.ts";
import type { GameView } from "../../view/view.ts";
import { Card, Empty } from "../parts.tsx";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };

export function placeOf({ us, runners }: Race): string {
  return `${us.rank}${SUFFIXES[ORDINALS.select(us.rank)]} of ${runners.length}`;
}

function paceOf(lead: number, gain: number | null): string {
  if (!gain) return "";
  const pace = `${figure(Math.abs(gain))} a turn`;
  if (lead * gain >= 0) return `${gain > 0 ? "Pulling away" : "Falling back"} by ${pace}.`;
  return `${gain > 0 ? "We are" : "They are"} gaining ${pace}: level in ${counted(Math.ceil(-lead / gain), "turn")}.`;
}

export function Verdict({ game: { race, results } }: { game: GameView }): VNode {
  const lead = race ? race.us.balance - race.rival.balance : 0;
  const served = sumBy(results, ({ dishesServed }) => dishesServed);
  const figures = {
    Balance: race?.us.balance,
    Profit: sumBy(results, ({ margin }) => margin),
    Served: served,
    Lost: sumBy(results, ({ dishesFailed }) => dishesFailed),
  };
  return (
    <section
      class={`card span-4 verdict ${lead > 0 ? "good" : lead < 0 ? "bad" : "plain"}`}
      aria-label="Verdict"
    >
      {race ? (
        <>
          <p class="muted">After turn {race.us.turnId}</p>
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
          <p class="muted">They come when the first turn ends.</p>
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

export function Leaks({ game: { leaks } }: { game: GameView }): VNode {
  const worst = Math.max(1, leaks.list[0]?.cost ?? 0);
  return (
    <Card
      title="What it is costing us"
      note={leaks.turns > 0 && `Last ${counted(leaks.turns, "turn")}`}
      span={4}
    >
      {leaks.list.length === 0 && (
        <Empty>{leaks.turns > 0 ? "Nothing was lost." : "No finished turn yet."}</Empty>
      )}
      <ul class="leaks">
        {leaks.list.map(({ text, cost }) => (
          <li key={text}>
            <span>{text}</span>
            <strong>{figure(cost)}</strong>
            {cost !== null && <progress class="warn" value={cost} max={worst} />}
          </li>
        ))}
      </ul>
    </Card>
  );
}
