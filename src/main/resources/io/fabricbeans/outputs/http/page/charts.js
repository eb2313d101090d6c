// The history of a port and of the other end of its cable: which charts it has, and their notes.

import { readPast } from "./api.js";
import { h, update, withAttributes } from "./dom.js";
import { bitRate, compact, count, errorRate, time } from "./format.js";
import { card, link, nothing } from "./parts.js";
import { plotOf } from "./plot.js";

/** @import { Fabric, Past } from "./api.js" */
/** @import { Chart, Plot } from "./plot.js" */
/** @import { Route } from "./route.js" */

const SPANS = ["15m", "1h", "6h", "24h", "7d", "90d"];
const USUAL_SPAN = "1h";

/** @type {{holder: Element, subject: string, sweeps: number, layout?: string, plots: Plot[]} | undefined} */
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

/** Those that have something to draw. @type {(past: Past) => Chart[]} */
function chartsOf({ ends }) {
  const [near] = ends;
  /** @param {string} name */
  const atBothEnds = (name) =>
    ends
      .filter((end) => end.series[name])
      .map((end) => ({ label: end.name, steps: end.series[name] }));
  /** @type {(end: Past["ends"][0], labels: Record<string, string>) => Chart["lines"]} */
  const linesOf = (end, labels) =>
    Object.entries(labels).map(([name, label]) => ({ label, steps: end.series[name] }));
  /** @type {Chart[]} */
  const charts = [
    { title: "Errors a minute", show: compact, lines: atBothEnds("errors") },
    {
      title: "Traffic",
      show: bitRate,
      lines: linesOf(near, { XmitBytes: "sent", RcvBytes: "received" }),
    },
    near.series.waitPercent
      ? {
          title: "Waits, as a share of the time",
          show: (percent) => `${Number(percent.toPrecision(2))}%`,
          lines: atBothEnds("waitPercent"),
        }
      : { title: "Waits, in ticks a second", show: compact, lines: atBothEnds("PortXmitWait") },
    ...ends.map((end) => ({
      title: `Bit error rates at ${end.name}`,
      show: errorRate,
      lines: linesOf(end, { RawBer: "raw", EffectiveBer: "effective", SymbolBer: "symbol" }),
      log: true,
    })),
  ];
  return charts.filter(({ lines, log }) =>
    lines.some(({ steps }) => steps.some(({ value }) => value || !log)),
  );
}

/** @type {(past: Past, charts: Chart[]) => string[]} */
const notesOf = ({ ends, formerPeers }, charts) => [
  ...(charts.some(({ log }) => !log)
    ? []
    : ["No errors or traffic to chart: the history has no readings of this port for this time."]),
  ...ends
    .filter(({ errorsInGaps }) => errorsInGaps)
    .map(
      ({ name, errorsInGaps }) =>
        `During the gaps, ${name} counted ${count(errorsInGaps, "more error")}.`,
    ),
  ...formerPeers.map(({ peer, until }) => `Until ${time(until)} this port was cabled to ${peer}.`),
];

/** Reads the history again after each sweep. @type {(fabric: Fabric, route: Route, port?: number) => Promise<void>} */
export async function showCharts({ name, sweeps }, { node, span }, port) {
  const holder = document.querySelector(".charts");
  const subject = JSON.stringify([name, node, port, span]);
  if (!holder || !port) return;
  if (shown?.holder !== holder || shown.subject !== subject) {
    for (const plot of shown?.plots ?? []) plot.destroy();
    holder.replaceChildren();
    shown = { holder, subject, sweeps: -1, plots: [] };
  }
  const state = shown;
  if (state.sweeps === sweeps) return;
  state.sweeps = sweeps;
  // Loaded here, it does not hold up the overview.
  // @ts-expect-error Served from its webjar, which has no types.
  const library = import("./uplot.js");
  /** @type {Past} */
  const past = await readPast(name, node, port, span || USUAL_SPAN).catch((error) => {
    state.sweeps = -1;
    return { from: 0, to: 0, ends: [], events: [], formerPeers: [], problem: error.message };
  });
  const { default: uPlot } = await library;
  if (shown !== state) return;
  const charts = past.problem ? [] : chartsOf(past);
  // Plots are made anew only when their titles or lines change, so that the cursor stays.
  const layout = charts.map(({ title, lines }) => [title, lines.map(({ label }) => label)]).join();
  if (state.layout !== layout) {
    for (const plot of state.plots) plot.destroy();
    holder.replaceChildren(...charts.map(() => h("div.chart")), h("div.remarks"));
    state.plots = charts.map((chart, index) => plotOf(uPlot, chart, holder.children[index]));
    state.layout = layout;
  }
  for (const [index, plot] of state.plots.entries()) plot.draw(charts[index], past);
  const notes = past.problem ? [`No charts: ${past.problem}.`] : notesOf(past, charts);
  update(holder.children[charts.length], notes.length > 0 && nothing(notes.join(" ")));
}
