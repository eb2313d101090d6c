// Says what the map's lines and shapes mean.

import { h } from "./dom.js";
import { figureText, SCALES } from "./map-modes.js";

/**
 * @param {import("./map-modes.js").Mode} mode
 * @param {{squares: boolean, packed: boolean}} layout whether switches are too small for their
 *   names, and whether they stand in blocks
 */
export function legend(mode, { squares, packed }) {
  const faults = [
    ["warning", "▲ warning"],
    ["critical", `${squares ? "◆" : "✕"} critical`],
  ];
  const keys =
    mode === "health"
      ? [["healthy", "no finding"], ...faults]
      : [
          ...Object.entries(SCALES[mode]).map(([name, from]) => [
            name,
            `from ${figureText(from, mode)}`,
          ]),
          ...(mode === "signal" ? faults : []),
          ["unread", "not known"],
          ...(packed ? [["healthy", "the other cables between two blocks"]] : []),
        ];
  return [
    ...[...keys, ["missing", "missing"]].map(([name, text]) => h("span", h(`i.${name}`), text)),
    h(
      "span.hint",
      squares ? "Each square is a switch with its hosts; zoom in for names. " : "",
      "Point for more, click to open, and zoom with Ctrl and the wheel.",
    ),
  ];
}
