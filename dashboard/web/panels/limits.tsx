import type { VNode } from "preact";
import type { View } from "../../view/view.ts";
import { Tag, type Tone } from "../parts.tsx";
import { isPastTurn } from "./banners.tsx";

/** The present shows the orders as last set, and a past turn those that it was played under. */
export function Limits({ view: { game, standingOrders } }: { view: View }): VNode {
  const isPresent = !game || (game.live && !isPastTurn(game));
  const group = (name: string, phrases: readonly string[], tone: Tone): VNode => (
    <div>
      <h3>{name}</h3>
      {phrases.length === 0 && <span class="muted">none</span>}
      {phrases.map((phrase) => (
        <Tag key={phrase} tone={tone}>
          {phrase}
        </Tag>
      ))}
    </div>
  );
  return (
    <section class="card limits" aria-label="Standing orders and limits">
      {group("Standing orders", isPresent ? standingOrders : game.limits.standingOrders, "good")}
      {group("Limits learned from the server", game?.limits.learned ?? [], "warn")}
    </section>
  );
}
