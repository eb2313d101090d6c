// The links that lead in traffic, in waits and in bad signal.

import { readLeaders } from "./api.js";
import { byId, h, keyed, update } from "./dom.js";
import { errorRate, UNKNOWN } from "./format.js";
import { placeLink, SIGNS } from "./parts.js";

/** @import { Fabric, Ranking } from "./api.js" */

let shown = "";

/** Ranking takes a walk over the whole fabric, so it is asked for only after a sweep. @param {Fabric} fabric */
export async function showLeaders({ name, sweeps, checks }) {
  const version = JSON.stringify([name, sweeps, checks.map((check) => check.status)]);
  if (shown === version) return;
  shown = version;
  try {
    const { busiest, waiting, worstSignal } = await readLeaders(name);
    if (shown !== version) return;
    update(
      byId("leaders"),
      list(name, "busiest", "Busiest", busiest, (percent) => `${Math.round(percent)}%`),
      list(name, "waiting", "Most waiting in the last hour", waiting, String),
      list(name, "signal", "Worst signal: faults, then raw bit error rate", worstSignal, errorRate),
    );
  } catch (error) {
    shown = "";
    update(byId("leaders"), h("p.rising", `▲ No leaders: ${/** @type {Error} */ (error).message}`));
  }
}

/** @type {(fabric: string, name: string, title: string, ranking: Ranking, show: (value: number) => string) => HTMLElement} */
function list(fabric, name, title, { rows, whyNone }, show) {
  const items = rows.map(({ place, cable, value, words, status }) =>
    keyed(
      cable,
      h(
        "li",
        placeLink(fabric, place, cable),
        h(
          status ? "b.rising" : "span",
          status && `${SIGNS[status]} `,
          words ?? (value === undefined ? UNKNOWN : show(value)),
        ),
      ),
    ),
  );
  return h(`div.${name}`, h("h3", title), whyNone ? h("p.muted", whyNone) : h("ol", items));
}
