// Says what the map's lines and shapes mean.

import { h } from "./dom.js";
import { figureText, SCALES } from "./map-modes.js";

/** @import { FabricMap } from "./api.js" */
/** @import { Drawn } from "./map-elements.js" */
/** @import { Layout } from "./map-layout.js" */
/** @import { Mode } from "./map-modes.js" */

/** Each is explained only while the map has such an arrow. */
const ARROWS = {
  root: "root of congestion",
  waiting: "waits because of a root",
  "cycle.of-CRITICAL": "routing loop",
  "cycle.of-WARNING": "credit loop",
  "cycle.of-UNKNOWN": "suspected credit loop",
  "crowded.of-WARNING": "carries too many routes",
  route: "traced path",
};

/** @type {(map: FabricMap, layout: Layout, mode: Mode, elements: Drawn[]) => HTMLElement[]} */
export function legend({ planes }, { look }, mode, elements) {
  const faults = [
    ["warning", "▲ warning"],
    ["critical", `${look === "squares" ? "◆" : "✕"} critical`],
  ];
  const scale = SCALES[mode];
  const lines = !scale
    ? [["healthy", mode === "routes" ? "no fault of the routes" : "no finding"], ...faults]
    : [
        ...Object.entries(scale).map(([name, from]) => [name, `from ${figureText(from, mode)}`]),
        ...(mode === "signal" ? faults : []),
        ["unread", "not known"],
        ...(look === "rows" ? [] : [["healthy", "the other cables between two blocks"]]),
      ];
  const arrows = Object.entries(ARROWS)
    .map(([name, text]) => [`arrow.${name}`, text])
    .filter(([name]) => {
      const wanted = name.split(".");
      return elements.some(({ classes }) => wanted.every((each) => classes.includes(each)));
    });
  return [
    ...[...lines, ["missing", "missing"], ...arrows].map(([name, text]) =>
      h("span", h(`i.${name}`), text),
    ),
    h(
      "span.hint",
      planes ? "A switch or a cable is drawn once for all its planes. " : "",
      look === "squares" ? "Each square is a switch with its hosts; zoom in for names. " : "",
      "Point for more, click to open, and zoom with Ctrl and the wheel.",
    ),
  ];
}
