// Draws one chart with uPlot: level steps, gaps left as gaps, and a thin line for each event.

import { h, update } from "./dom.js";
import { time, UNKNOWN } from "./format.js";

/** @import { FabricEvent, Past, Step } from "./api.js" */

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {(value: number) => string} show
 * @property {{label: string, steps: Step[]}[]} lines
 * @property {boolean} [log] whether its scale is logarithmic
 */

/** @typedef {{draw: (chart: Chart, past: Past) => void, destroy: () => void}} Plot */

const COLOURS = ["moderate", "full", "warning-bright"];
const HEIGHT = 150;
const NEAR_PIXELS = 6;

/**
 * uPlot wants the same times for all lines, so each is cut wherever any of them has a step.
 * @param {Chart} chart
 */
function columnsOf({ lines, log }) {
  const ends = lines.flatMap(({ steps }) => steps.flatMap(({ from, to }) => [from, to]));
  const cuts = [...new Set(ends)].sort((first, second) => first - second);
  const starts = cuts.slice(0, -1);
  const values = lines.map(({ steps }) => {
    let next = 0;
    return starts.flatMap((start) => {
      while (steps[next]?.to <= start) next++;
      const value = steps[next]?.from <= start ? steps[next].value : null;
      // A logarithmic scale has no place for 0.
      return Array(2).fill(log ? value || null : value);
    });
  });
  return [starts.flatMap((start, index) => [start, cuts[index + 1] - 0.5]), ...values];
}

/** A midnight has its date, and any other time its hour. @param {number} at */
function tick(at) {
  const [day, hour] = new Date(at).toLocaleString("sv").split(" ");
  return hour === "00:00:00" ? day : hour.slice(0, 5);
}

/** @type {(plot: any, events: FabricEvent[], colour: string) => void} */
function markEvents(plot, events, colour) {
  const { ctx, bbox } = plot;
  ctx.save();
  Object.assign(ctx, { fillStyle: colour, globalAlpha: 0.3 });
  for (const event of events) {
    ctx.fillRect(plot.valToPos(Date.parse(event.time), "x", true), bbox.top, 1, bbox.height);
  }
  ctx.restore();
}

/** @type {(plot: any, events: FabricEvent[]) => FabricEvent | undefined} */
const eventAtCursor = (plot, events) =>
  events.find(
    (event) =>
      plot.cursor.left >= 0 &&
      Math.abs(plot.valToPos(Date.parse(event.time), "x") - plot.cursor.left) < NEAR_PIXELS,
  );

/** An empty plot with the chart's title and lines. @type {(uPlot: any, chart: Chart, parent: Element) => Plot} */
export function plotOf(uPlot, { title, show, lines, log }, parent) {
  /** @type {Pick<Past, "from" | "to" | "events">} */
  let past = { from: 0, to: 1, events: [] };
  /** @param {string} name */
  const colour = (name) => () => getComputedStyle(parent).getPropertyValue(`--${name}`);
  const axis = { stroke: colour("muted"), grid: { stroke: colour("rule"), width: 1 } };
  const note = h("p.event");
  const plot = new uPlot(
    {
      title,
      width: parent.clientWidth,
      height: HEIGHT,
      ms: 1,
      cursor: { sync: { key: "port" }, drag: { x: false } },
      scales: {
        x: { range: () => [past.from, past.to] },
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
        ...lines.map(({ label }, index) => ({
          label,
          stroke: colour(COLOURS[index]),
          // The first line shows on both sides of a later one that runs along it.
          width: index === 0 && lines.length > 1 ? 4 : 2,
          points: { show: false },
          value: (/** @type {any} */ _, /** @type {number | null} */ value) =>
            value === null ? UNKNOWN : show(value),
        })),
      ],
      hooks: {
        drawAxes: [(/** @type {any} */ self) => markEvents(self, past.events, colour("unknown")())],
        setCursor: [
          (/** @type {any} */ self) => update(note, eventAtCursor(self, past.events)?.text),
        ],
      },
    },
    [[], ...lines.map(() => [])],
    parent,
  );
  parent.append(note);
  const resizing = new ResizeObserver(() =>
    plot.setSize({ width: parent.clientWidth, height: HEIGHT }),
  );
  resizing.observe(parent);
  return {
    draw(chart, latest) {
      past = latest;
      plot.setData(columnsOf(chart));
    },
    destroy() {
      resizing.disconnect();
      plot.destroy();
    },
  };
}
