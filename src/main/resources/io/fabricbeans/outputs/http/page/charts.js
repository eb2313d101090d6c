// A port's history, with its events marked and its gaps left as gaps.

import { readPast } from "./api.js";
import { h, update, withAttributes } from "./dom.js";
import { bitRate, compact, errorRate, time, UNKNOWN } from "./format.js";
import { card, link, nothing } from "./parts.js";

/** @import { Fabric, FabricEvent, Past, Step } from "./api.js" */
/** @import { Route } from "./route.js" */
/** @typedef {{title: string, show: (value: number) => string, lines: Record<string, string>, log?: boolean}} Chart */

const SPANS = ["15m", "1h", "6h", "24h", "7d", "90d"];
const USUAL_SPAN = "1h";
const COLOURS = ["moderate", "full", "warning-bright"];
const HEIGHT = 150;
const NEAR_PIXELS = 6;

/** @type {Chart[]} each line's label, by the name of its series */
const CHARTS = [
  { title: "Traffic", show: bitRate, lines: { XmitBytes: "sent", RcvBytes: "received" } },
  { title: "Waits", show: compact, lines: { PortXmitWait: "ticks a second (tick not known)" } },
  { title: "Errors", show: compact, lines: { errors: "in one poll" } },
  {
    title: "Bit error rates",
    show: errorRate,
    lines: { RawBer: "raw", EffectiveBer: "effective", SymbolBer: "symbol" },
    log: true,
  },
];

/** @type {Chart} takes the place of the chart of ticks, where the tick is known */
const WAIT_SHARE = {
  title: "Waits",
  show: (percent) => `${Number(percent.toPrecision(2))}%`,
  lines: { waitPercent: "of the time" },
};

/** @type {{holder: Element, subject: string, sweeps: number, past?: Past, charts?: Chart[], plots: any[]} | undefined} */
let shown;

/** @type {(fabric: string, route: Route) => HTMLElement} */
export function chartsCard(fabric, { node, port, span }) {
  const choices = SPANS.map((each) =>
    withAttributes(link({ fabric, node, port, span: each }, each), {
      "aria-current": String(each === (span || USUAL_SPAN)),
    }),
  );
  return card(
    "history",
    "History",
    h("span.segments", choices),
    withAttributes(h("div.charts"), { "data-own": "" }),
  );
}

/** Reads the history again after each sweep. @type {(fabric: Fabric, route: Route, port?: number) => Promise<void>} */
export async function showCharts({ name, sweeps }, { node, span }, port) {
  const holder = document.querySelector(".charts");
  const subject = JSON.stringify([name, node, port, span]);
  if (!holder || !port) return;
  if (shown?.holder !== holder || shown.subject !== subject) {
    shown?.plots.forEach((plot) => plot.destroy());
    holder.replaceChildren();
    shown = { holder, subject, sweeps: -1, plots: [] };
  }
  const state = shown;
  if (state.sweeps === sweeps) return;
  state.sweeps = sweeps;
  // Loaded here, it does not hold up the overview.
  // @ts-expect-error Served from its webjar, which has no types.
  const library = import("./uplot.js");
  const past = await readPast(name, node, port, span || USUAL_SPAN).catch(
    (/** @type {Error} */ error) => ({
      from: 0,
      to: 0,
      series: {},
      events: [],
      formerPeers: [],
      problem: error.message,
    }),
  );
  const { default: uPlot } = await library;
  if (shown !== state) return;
  state.past = past;
  if (past.problem) {
    state.plots.splice(0).forEach((plot) => plot.destroy());
    holder.replaceChildren(nothing(`No charts: ${past.problem}.`));
    return;
  }
  const charts = CHARTS.map((chart) =>
    chart.lines.PortXmitWait && "waitPercent" in past.series ? WAIT_SHARE : chart,
  );
  if (state.charts?.some((chart, index) => chart !== charts[index])) {
    state.plots.splice(0).forEach((plot) => plot.destroy());
  }
  state.charts = charts;
  if (!state.plots.length) {
    holder.replaceChildren(...CHARTS.map(() => h("div", h("p.event"))), h("p.former"));
    state.plots = charts.map((chart, index) => plotOf(uPlot, chart, holder.children[index]));
  }
  update(
    /** @type {Element} */ (holder.lastElementChild),
    past.formerPeers
      .map(({ peer, until }) => `Until ${time(until)} this port was cabled to ${peer}.`)
      .join(" "),
  );
  state.plots.forEach((plot, index) => plot.setData(dataOf(uPlot, charts[index], past)));
}

/**
 * Each step is drawn level from its start to its end. A logarithmic scale has no place for 0.
 * @type {(uPlot: any, chart: Chart, past: Past) => any}
 */
const dataOf = (uPlot, { lines, log }, { series }) =>
  uPlot.join(
    Object.keys(lines).map((name) => [
      series[name].flatMap(({ from, to }) => [from, Math.max(from + 0.5, to - 1)]),
      series[name].flatMap(({ value = null }) => Array(2).fill(log ? value || null : value)),
    ]),
  );

/** @type {(uPlot: any, chart: Chart, parent: Element) => any} */
function plotOf(uPlot, { title, show, lines, log }, parent) {
  /** @param {string} name */
  const colour = (name) => () => getComputedStyle(parent).getPropertyValue(`--${name}`);
  /** @param {number | null} [value] */
  const text = (value) => (value === null || value === undefined ? UNKNOWN : show(value));
  const axis = { stroke: colour("muted"), grid: { stroke: colour("rule"), width: 1 } };
  const note = /** @type {Element} */ (parent.firstElementChild);
  const plot = new uPlot(
    {
      title,
      width: parent.clientWidth,
      height: HEIGHT,
      ms: 1,
      cursor: { sync: { key: "port" }, drag: { x: false } },
      scales: {
        x: { range: () => [shown?.past?.from, shown?.past?.to] },
        y: log
          ? { distr: 3 }
          : { range: (/** @type {any[]} */ ...[, , most]) => [0, most * 1.05 || 1] },
      },
      axes: [
        {
          ...axis,
          space: 90,
          values: (/** @type {any} */ _, /** @type {number[]} */ ticks) => ticks.map(tick),
        },
        {
          ...axis,
          size: 84,
          values: (/** @type {any} */ _, /** @type {number[]} */ ticks) =>
            ticks.map((each) => (each === null ? "" : show(each))),
        },
      ],
      series: [
        {
          label: "at",
          value: (/** @type {any} */ _, /** @type {number} */ at) =>
            at ? time(new Date(at).toISOString()) : UNKNOWN,
        },
        ...Object.values(lines).map((label, index) => ({
          label,
          stroke: colour(COLOURS[index]),
          width: 1.5,
          points: { show: false },
          value: (/** @type {any} */ _, /** @type {number} */ value) => text(value),
        })),
      ],
      hooks: {
        drawAxes: [(/** @type {any} */ self) => markEvents(self, colour("unknown")())],
        setCursor: [(/** @type {any} */ self) => update(note, eventAt(self)?.text)],
      },
    },
    [[], ...Object.keys(lines).map(() => [])],
    parent,
  );
  parent.append(note);
  new ResizeObserver(
    () => parent.isConnected && plot.setSize({ width: parent.clientWidth, height: HEIGHT }),
  ).observe(parent);
  return plot;
}

/** A midnight has its date, and any other time its hour. @param {number} at */
function tick(at) {
  const [day, hour] = new Date(at).toLocaleString("sv").split(" ");
  return hour === "00:00:00" ? day : hour.slice(0, 5);
}

/** @type {(plot: any, colour: string) => void} */
function markEvents(plot, colour) {
  const { ctx, bbox } = plot;
  ctx.save();
  Object.assign(ctx, { fillStyle: colour, globalAlpha: 0.45 });
  for (const event of shown?.past?.events ?? []) {
    ctx.fillRect(plot.valToPos(Date.parse(event.time), "x", true), bbox.top, 1, bbox.height);
  }
  ctx.restore();
}

/** @type {(plot: any) => FabricEvent | undefined} */
const eventAt = (plot) =>
  shown?.past?.events.find(
    (event) =>
      plot.cursor.left >= 0 &&
      Math.abs(plot.valToPos(Date.parse(event.time), "x") - plot.cursor.left) < NEAR_PIXELS,
  );
