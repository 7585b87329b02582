import type { VNode } from "preact";
import type { GameView } from "../../view/view.ts";
import type { Feed } from "../feed.ts";
import type { Tone } from "../parts.tsx";

export interface Banner {
  readonly id: string;
  readonly tone: Tone;
  readonly title: string;
  readonly detail: string;
}

export function isPastTurn({ turn, live }: GameView): boolean {
  return live !== null && live.turn !== null && turn !== live.turn;
}

/** What must be said before anything else on the page is read. */
export function bannersOf({ view, fault, refusal }: Feed): Banner[] {
  const only = (tone: Tone, title: string, detail: string): Banner[] => [{ id: title, tone, title, detail }];
  if (refusal) return only("bad", "Nothing to show at this address", refusal);
  if (view?.demo && fault)
    return only("plain", "The demo is over", "This is the last that the page heard of it.");
  if (fault) return only("bad", "This page is not up to date", fault);
  if (view?.demo === "over")
    return only("plain", "The demo is over", "You can browse its turns until you press Ctrl-C.");

  const game = view?.game;
  if (!game?.live) return [];
  const isPast = isPastTurn(game);
  const alerts = game.live.alerts.map(({ id, level, title, detail }): Banner => {
    return {
      id,
      tone: level === "critical" ? "bad" : "warn",
      title: isPast ? `Now: ${title}` : title,
      detail,
    };
  });
  return isPast
    ? [...only("plain", `Turn ${game.turn} is over`, `The game is in turn ${game.live.turn}.`), ...alerts]
    : alerts;
}

export function Banners({ banners }: { banners: readonly Banner[] }): VNode {
  return (
    <>
      {banners.map(({ id, tone, title, detail }) => (
        <p key={id} role={tone === "plain" ? "status" : "alert"} class={`alert ${tone}`}>
          <strong>{title}.</strong> {detail}
        </p>
      ))}
    </>
  );
}
