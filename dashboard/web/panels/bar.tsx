import type { VNode } from "preact";
import type { Phase } from "../../../game/phases.ts";
import type { Connection } from "../../../tools/alerts/fault-rules.ts";
import type { GameView, Selection } from "../../view/view.ts";
import type { Feed, Select } from "../feed.ts";
import { Tag } from "../parts.tsx";
import { isPastTurn } from "./banners.tsx";

const PHASES: Record<Phase, string> = {
  speaking: "Speaking",
  closed_bid: "Auction",
  waiting: "Waiting",
  serving: "Serving",
  stopped: "Stopped",
};
const CONNECTIONS: Record<Connection, string> = {
  up: "Connected",
  down: "Stream down",
  silent: "No heartbeat",
};

interface BarProps {
  readonly feed: Feed;
  readonly selection: Selection;
  readonly select: Select;
}

export function Bar({ feed: { view, fault, refusal }, selection, select }: BarProps): VNode {
  const game = view?.game;
  const isPast = game && isPastTurn(game);
  const live = fault || isPast || view?.demo === "over" ? undefined : game?.live;
  return (
    <header class="bar">
      <h1>
        <img src="icon.svg" alt="" width={24} height={24} /> Opuscoli
      </h1>
      {game?.live === null && <Tag>An earlier game</Tag>}
      {isPast && <Tag>A past turn</Tag>}
      {live && <Tag tone={live.connection === "up" ? "good" : "bad"}>● {CONNECTIONS[live.connection]}</Tag>}
      {live && (
        <ol class="phases" aria-label="Phase">
          {Object.entries(PHASES).map(([phase, name]) => (
            <li key={phase} aria-current={phase === live.phase ? "step" : undefined}>
              {name}
            </li>
          ))}
        </ol>
      )}
      <nav>
        {game && (
          <select
            aria-label="Game"
            value={game.gameId}
            onChange={(e) => select({ game: Number(e.currentTarget.value) })}
          >
            {view.games.map(({ gameId }) => (
              <option key={gameId} value={gameId}>
                Game {gameId}
              </option>
            ))}
          </select>
        )}
        {game && (
          <Turns game={game} onPick={(turn) => select({ game: game.gameId, turn, rival: selection.rival })} />
        )}
        {(game || fault || refusal) && (
          <button
            type="button"
            aria-pressed={selection.game === undefined && selection.turn === undefined}
            onClick={() => select({})}
          >
            Live
          </button>
        )}
      </nav>
    </header>
  );
}

function Turns({
  game: { turn, turns },
  onPick,
}: {
  game: GameView;
  onPick: (turn: number) => void;
}): VNode | null {
  if (turn === null) return null;
  // Turn ids can skip.
  const step = (by: number, label: string, sign: string): VNode => {
    const to = turns[turns.indexOf(turn) + by];
    return (
      <button type="button" aria-label={label} disabled={to === undefined} onClick={() => onPick(to ?? turn)}>
        {sign}
      </button>
    );
  };
  return (
    <>
      {step(-1, "Previous turn", "‹")}
      <select aria-label="Turn" value={turn} onChange={(e) => onPick(Number(e.currentTarget.value))}>
        {turns.toReversed().map((id) => (
          <option key={id} value={id}>
            Turn {id}
          </option>
        ))}
      </select>
      {step(1, "Next turn", "›")}
    </>
  );
}
