import { median, upperFirst } from "es-toolkit";
import type { VNode } from "preact";
import { figure } from "../../../game/figures.ts";
import type { Estimate } from "../../../strategy/plan.ts";
import type { Kitchen } from "../../view/kitchen.ts";
import type { GameView } from "../../view/view.ts";
import { Card, Empty, Lines, Tag } from "../parts.tsx";
import { colour, line, Plot, type Series } from "../plot.tsx";

/** A real figure, marked on the range that the plan gave for it. */
function Gauge({ label, real, expected }: { label: string; real: number | null; expected: Estimate }): VNode {
  const { low, mid, high } = expected;
  const [from, to] = [Math.min(0, low, real ?? 0), Math.max(1, high, real ?? 0) * 1.05];
  const at = (value: number): string => `${(100 * (value - from)) / (to - from)}%`;
  return (
    <div class="gauge">
      <p>
        {label} <strong>{figure(real)}</strong>
        <span class="muted">
          expected {figure(mid)} ({figure(low)} to {figure(high)})
        </span>
      </p>
      <div class="track">
        <i class="range" style={{ left: at(low), width: at(from + high - low) }} />
        <i class="mid" style={{ left: at(mid) }} />
        {real !== null && <i class="real" style={{ left: at(real) }} />}
      </div>
    </div>
  );
}

export function Outlook({
  kitchen: { plan, missed, isSettled, profit, orders },
}: {
  kitchen: Kitchen;
}): VNode {
  return (
    <Card title="Plan and reality" note={plan && (isSettled ? "Settled" : "So far")} span={5}>
      {missed && (
        <p>
          <Tag tone="bad">missed</Tag> {upperFirst(missed)}.
        </p>
      )}
      {plan ? (
        <>
          <Gauge label="Profit" real={profit} expected={plan.expected.profit} />
          <Gauge label="Orders" real={orders} expected={plan.expected.orders} />
          <Lines lines={plan.explanation} />
        </>
      ) : (
        <Empty>No plan was made before the auction.</Empty>
      )}
    </Card>
  );
}

export function Demand({ kitchen: { plan, isSettled, menu, orders } }: { kitchen: Kitchen }): VNode {
  const curve = plan?.demandCurve ?? [];
  const edge = (key: keyof Estimate): Series["data"] =>
    curve.map(({ price, orders }) => ({ x: price, y: orders[key] }));
  const real = isSettled && menu.length > 0 ? [{ x: median(menu.map(({ price }) => price)), y: orders }] : [];
  const series = (): Series[] => [
    { ...line(real.length > 0 ? "This turn" : "", real, "text"), pointRadius: 5 },
    line("Expected orders", edge("mid"), "us"),
    {
      ...line("90% range", edge("high"), "band"),
      borderWidth: 0,
      fill: { target: "+1", above: colour("band") },
    },
    { ...line("", edge("low"), "band"), borderWidth: 0 },
  ];
  return (
    <Card title="Learned demand" note="Our orders, with the whole menu at each price" span={7}>
      {curve.length > 0 ? (
        <Plot label="Expected orders by price, with their range" xTitle="Price" series={series} />
      ) : (
        <Empty>{plan ? "This strategy learns no curve." : "No plan for this turn."}</Empty>
      )}
    </Card>
  );
}

export function Notes({ game: { notes } }: { game: GameView }): VNode {
  const advice = Object.entries(notes?.nudge ?? {}).map(([lever, factor]) => (
    <Tag key={lever} tone={factor === 1 ? "plain" : "warn"}>
      {factor === 1 ? `keep ${lever}` : `${lever} ${factor > 1 ? "+" : ""}${figure(100 * (factor - 1))}%`}
    </Tag>
  ));
  return (
    <Card title={`The Evaluator's notes${notes ? ` on turn ${notes.turnId}` : ""}`} note={advice} span={5}>
      {notes ? <Lines lines={notes.notes.split("\n")} /> : <Empty>They come when the first turn ends.</Empty>}
    </Card>
  );
}
