// The routes between two hosts.

import { readPath } from "./api.js";
import { h } from "./dom.js";
import { span, UNKNOWN } from "./format.js";
import { hopsLostSince } from "./map.js";
import { card, field, form, headed, link, nothing, table } from "./parts.js";

/** @import { Hop, Path } from "./api.js" */
/** @import { Route } from "./route.js" */

/** @type {{asked: string, path: Path} | undefined} */
let last;

addEventListener("submit", () => (last = undefined));

/**
 * Tracing asks the switches, so it is done when the reader asks, and not at each refresh.
 * @type {(fabric: string, route: Route) => Promise<Path | undefined>}
 */
export async function traced(fabric, { from, to }) {
  if (!from || !to) return undefined;
  const asked = JSON.stringify([fabric, from, to]);
  if (last?.asked !== asked) {
    const answer = await readPath(fabric, from, to);
    last = { asked, path: { ...answer, from, to, tracedAt: performance.now() } };
  }
  return last.path;
}

/** @type {(fabric: string, route: Route, path?: Path) => HTMLElement} */
export function pathCard(fabric, { from, to }, path) {
  const headings = ["Route", "In", "Node", "Out", "Rate", "Load.number", "Findings"];
  const hops = path?.hops ?? [];
  const lost = path ? hopsLostSince(path) : [];
  return card(
    "path",
    "Path",
    path &&
      hops.length > 0 && [
        `traced ${span(performance.now() - path.tracedAt)} ago`,
        hops.some((hop) => hop.adaptive) &&
          ". With adaptive routing on, this is only one of the ways",
      ],
    form(
      { from, to },
      field("from", "From", from, "a host"),
      field("to", "To", to, "another host"),
      h("button", "Trace"),
    ),
    path?.problem && nothing(h("strong.rising", path.problem)),
    lost.length > 0 &&
      nothing(
        h(
          "strong.rising",
          "✕ A route has lost a cable and is left off the map. Trace again for the new route.",
        ),
      ),
    hops.length > 0 &&
      table(
        headings,
        hops.map((hop) => row(fabric, hop, lost.includes(hop))),
      ),
  );
}

/** @type {(fabric: string, hop: Hop, lost: boolean) => HTMLElement} */
function row(fabric, hop, lost) {
  const { route, node, guid, inPort, outPort, rate, loadPercent, findings, problem } = hop;
  const faults = [lost && "✕ this cable has gone down since the trace", ...findings, problem];
  return h(
    "tr",
    headed("route", h("td.tight.muted", route)),
    headed("in", h("td.tight", inPort ?? UNKNOWN)),
    h("td", link({ fabric, node: guid, port: outPort ?? inPort }, node)),
    headed("out", h("td.tight", outPort ?? UNKNOWN)),
    h("td.tight", rate),
    h("td.tight.number", loadPercent !== undefined && `${Math.round(loadPercent)}%`),
    h("td.text.rising", faults.filter(Boolean).join("; ")),
  );
}
