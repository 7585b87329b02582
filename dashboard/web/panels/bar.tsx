import type { VNode } from "preact";
import type { Phase } from "../../../game/phases.ts";
import type { Connection } from "../../view/alerts.ts";
import type { GameView, Selection, View } from "../../view/view.ts";
import type { Select } from "../feed.ts";
import { Tag } from "../parts.tsx";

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
  readonly view: View | undefined;
  readonly isStale: boolean;
  readonly selection: Selection;
  readonly select: Select;
}

export function Bar({ view, isStale, selection, select }: BarProps): VNode {
  const game = view?.game;
  const live = isStale ? undefined : game?.live;
  return (
    <header class="bar">
      <h1>
        <img src="icon.svg" alt="" width={24} height={24} /> Opuscoli
      </h1>
      {game?.live === null && <Tag>An earlier game</Tag>}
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
        {game && <Turns game={game} onPick={(turn) => select({ ...selection, game: game.gameId, turn })} />}
        {(game || isStale) && (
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
  const step = (to: number, label: string, sign: string): VNode => (
    <button type="button" aria-label={label} disabled={!turns.includes(to)} onClick={() => onPick(to)}>
      {sign}
    </button>
  );
  return (
    <>
      {step(turn - 1, "Previous turn", "‹")}
      <select aria-label="Turn" value={turn} onChange={(e) => onPick(Number(e.currentTarget.value))}>
        {turns.toReversed().map((id) => (
          <option key={id} value={id}>
            Turn {id}
          </option>
        ))}
      </select>
      {step(turn + 1, "Next turn", "›")}
    </>
  );
}
