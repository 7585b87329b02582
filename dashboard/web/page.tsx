import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { GameView, Selection } from "../view/view.ts";
import { type Select, useFeed, useSelection } from "./feed.ts";
import { Banners, bannersOf, isPastTurn } from "./panels/banners.tsx";
import { Bar } from "./panels/bar.tsx";
import { Export } from "./panels/export.tsx";
import { Auction, Menu, Stock } from "./panels/kitchen.tsx";
import { Limits } from "./panels/limits.tsx";
import { Demand, Notes, Outlook } from "./panels/plan.tsx";
import { RivalMenu, Standings } from "./panels/rivals.tsx";
import { IngredientStory, OrderStory } from "./panels/story.tsx";
import { Messages, Tokens, Trades } from "./panels/talk.tsx";
import { Tickets } from "./panels/tickets.tsx";
import { Balances, Profits } from "./panels/trends.tsx";
import { Duel, Leaks, placeOf, Verdict } from "./panels/verdict.tsx";

export function Page(): VNode {
  const [selection, select] = useSelection();
  const feed = useFeed(selection);
  const { view } = feed;
  const game = view?.game;
  const banners = bannersOf(feed);

  // A tab in the background still says how we stand.
  const alert = banners.find(({ tone }) => tone !== "plain");
  const title = [alert && `⚠ ${alert.title}`, game?.race && placeOf(game.race), "Opuscoli"];
  useEffect(() => {
    document.title = title.filter(Boolean).join(" · ");
  });

  return (
    <>
      <Bar feed={feed} selection={selection} select={select} />
      <main>
        <Banners banners={banners} />
        {view && (game || view.standingOrders.length > 0) && <Limits view={view} />}
        {game && <Game game={game} selection={selection} select={select} />}
        {game && <Export game={game} exports={view.exports} />}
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
  const { gameId, kitchen, talk, turn, order, ingredient } = game;
  // A story holds its turn on the page, even when the game moves on. Closing it lets a live turn go again.
  const held = { ...selection, game: gameId, turn: turn ?? undefined };
  const close = (): void =>
    select(
      game.live && !isPastTurn(game)
        ? { rival: selection.rival }
        : { ...held, ticket: undefined, ingredient: undefined },
    );
  return (
    <>
      <Verdict game={game} />
      <Duel game={game} />
      <Leaks game={game} />
      <Balances game={game} />
      <Profits game={game} />

      <h2>{turn === null ? "Before the first turn" : `Turn ${turn}`}</h2>
      <Tickets
        key={`${gameId}/${turn}`}
        kitchen={kitchen}
        picked={selection.ticket}
        onPick={(ticket) => select({ ...held, ticket, ingredient: undefined })}
      />
      {order ? <OrderStory order={order} onClose={close} /> : <Outlook kitchen={kitchen} />}
      <Menu kitchen={kitchen} />
      <Stock kitchen={kitchen} />
      <Auction
        kitchen={kitchen}
        picked={selection.ingredient}
        onPick={(ingredient) => select({ ...held, ingredient, ticket: undefined })}
      />
      <Demand kitchen={kitchen} />
      {ingredient ? <IngredientStory ingredient={ingredient} onClose={close} /> : <Notes game={game} />}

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
