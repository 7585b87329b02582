import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Alert } from "../view/alerts.ts";
import type { GameView, Selection } from "../view/view.ts";
import { type Select, useSelection, useView } from "./feed.ts";
import { Bar } from "./panels/bar.tsx";
import { Export } from "./panels/export.tsx";
import { Auction, Menu, Stock, Tickets } from "./panels/kitchen.tsx";
import { Demand, Notes, Outlook } from "./panels/plan.tsx";
import { RivalMenu, Standings } from "./panels/rivals.tsx";
import { Messages, Tokens, Trades } from "./panels/talk.tsx";
import { Balances, Profits } from "./panels/trends.tsx";
import { Duel, Leaks, placeOf, Verdict } from "./panels/verdict.tsx";

export function Page(): VNode {
  const [selection, select] = useSelection();
  const { view, fault } = useView(selection);
  const game = view?.game;
  const alerts: readonly Alert[] = fault
    ? [{ level: "critical", title: "This page is not up to date", detail: fault }]
    : (game?.live?.alerts ?? []);

  // A tab in the background still says how we stand.
  const title = [alerts[0] && `⚠ ${alerts[0].title}`, game?.race && placeOf(game.race), "Opuscoli"];
  useEffect(() => {
    document.title = title.filter(Boolean).join(" · ");
  });

  return (
    <>
      <Bar view={view} isStale={fault !== undefined} selection={selection} select={select} />
      <main>
        {alerts.map(({ level, title, detail }) => (
          <p key={title} role="alert" class={`alert ${level === "critical" ? "bad" : "warn"}`}>
            <strong>{title}.</strong> {detail}
          </p>
        ))}
        {game && <Game game={game} selection={selection} select={select} />}
        {game && <Export game={game} tables={view.tables} />}
        {view && !game && (
          <div class="welcome">
            <h2>Waiting for a game</h2>
            <p class="muted">
              Run <code>opuscoli play</code> with the same <code>OPUSCOLI_DATA_DIR</code>, and this page picks
              it up. To watch a practice game, run <code>opuscoli demo --dashboard</code>.
            </p>
          </div>
        )}
      </main>
    </>
  );
}

function Game({ game, selection, select }: { game: GameView; selection: Selection; select: Select }): VNode {
  const { kitchen, talk, turn } = game;
  return (
    <>
      <Verdict game={game} />
      <Duel game={game} />
      <Leaks game={game} />
      <Balances game={game} />
      <Profits game={game} />

      <h2>{turn === null ? "Before the first turn" : `Turn ${turn}`}</h2>
      <Tickets kitchen={kitchen} />
      <Outlook kitchen={kitchen} />
      <Menu kitchen={kitchen} />
      <Stock kitchen={kitchen} />
      <Auction kitchen={kitchen} />
      <Demand kitchen={kitchen} />
      <Notes game={game} />

      <h2>Rivals</h2>
      <Standings game={game} onPick={(rival) => select({ ...selection, rival })} />
      <RivalMenu game={game} />
      <Messages talk={talk} />
      <div class="stack span-5">
        <Trades talk={talk} />
        <Tokens talk={talk} />
      </div>
    </>
  );
}
