import {
  BarController,
  BarElement,
  Chart,
  type ChartDataset,
  type ChartOptions,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  type Point,
  PointElement,
  Tooltip,
} from "chart.js";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { figure } from "../../game/figures.ts";

Chart.register(
  BarController,
  BarElement,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);

const DARK = matchMedia("(prefers-color-scheme: dark)");

/** One with no label stays out of the legend and the tooltip. The first is drawn on top. */
export type Series = ChartDataset<"line" | "bar", Point[]>;

/** The theme's colour of that name. */
export function colour(name: "us" | "rival" | "others" | "band" | "bad" | "text" | "muted" | "line"): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

export function line(
  label: string,
  data: Point[],
  stroke: Parameters<typeof colour>[0],
): Series & { type: "line" } {
  const paint = colour(stroke);
  return {
    type: "line",
    label,
    data,
    borderColor: paint,
    backgroundColor: paint,
    borderWidth: label ? 2 : 1,
    pointRadius: data.length === 1 ? 4 : 0,
    spanGaps: true,
  };
}

interface PlotProps {
  /** For screen readers. */
  readonly label: string;
  readonly xTitle: "Turn" | "Price";
  /** Called again when the theme changes. */
  readonly series: () => Series[];
}

export function Plot({ label, xTitle, series }: PlotProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart<"line" | "bar", Point[]> | null>(null);
  const drawn = useRef("");
  const [, setDark] = useState(DARK.matches);

  useEffect(() => {
    const follow = (): void => setDark(DARK.matches);
    DARK.addEventListener("change", follow);
    return () => {
      DARK.removeEventListener("change", follow);
      chart.current?.destroy();
    };
  }, []);

  useEffect(() => {
    const datasets = series();
    const wanted = JSON.stringify(datasets);
    if (!canvas.current || wanted === drawn.current) return;
    drawn.current = wanted;
    const options = optionsFor(
      xTitle,
      datasets.some(({ type }) => type === "bar"),
    );
    if (chart.current) Object.assign(chart.current, { data: { datasets }, options }).update();
    else chart.current = new Chart(canvas.current, { type: "line", data: { datasets }, options });
  });

  return (
    <div class="plot">
      <canvas ref={canvas} role="img" aria-label={label} />
    </div>
  );
}

function optionsFor(xTitle: PlotProps["xTitle"], hasBars: boolean): ChartOptions<"line" | "bar"> {
  const [color, rule] = [colour("muted"), colour("line")];
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  return {
    animation: false,
    parsing: false,
    maintainAspectRatio: false,
    locale: "en-US",
    interaction: { mode: "nearest", axis: "x", intersect: false },
    scales: {
      x: {
        type: "linear",
        bounds: xTitle === "Turn" ? "data" : "ticks",
        offset: hasBars,
        title: { display: true, text: xTitle, color, padding: 0 },
        ticks: { color, precision: 0, maxTicksLimit: 11, maxRotation: 0, includeBounds: false },
        grid: { display: false, offset: false },
        border: { color: rule },
      },
      y: {
        beginAtZero: true,
        ticks: { color, maxTicksLimit: 6, format: { notation: "compact", maximumSignificantDigits: 3 } },
        grid: { color: rule },
        border: { display: false },
      },
    },
    plugins: {
      legend: {
        align: "end",
        onClick: () => {},
        labels: { color, usePointStyle: true, boxHeight: 7, filter: ({ text }) => Boolean(text) },
      },
      tooltip: {
        filter: ({ dataset }) => Boolean(dataset.label),
        callbacks: {
          title: ([point]) => `${xTitle} ${figure(point?.parsed.x)}`,
          label: ({ dataset, parsed }) => `${dataset.label}: ${figure(parsed.y)}`,
        },
      },
    },
  };
}
