// Says what the map's lines and shapes mean.
import { h } from "./dom.js";
import { LOADS } from "./map-elements.js";

/**
 * @param {import("./map-elements.js").Mode} mode
 * @param {boolean} squares whether switches are too small for their names
 */
export function legend(mode, squares) {
  const starts = Object.values(LOADS);
  const keys =
    mode === "load"
      ? [
          ...Object.keys(LOADS).map((name, index) => [
            name,
            `${starts[index]}–${starts[index + 1] ?? 100}%`,
          ]),
          ["unread", "not known"],
          ["missing", "missing"],
        ]
      : [
          ["healthy", "no finding"],
          ["warning", "▲ warning"],
          ["critical", `${squares ? "◆" : "✕"} critical`],
          ["missing", "missing"],
        ];
  return [
    ...keys.map(([name, text]) => h("span", h(`i.${name}`), text)),
    h(
      "span.hint",
      squares
        ? "Each square is a switch with its hosts. Point at one for its cables, or click it."
        : "Point at a switch for its cables. Click either to open it.",
    ),
  ];
}
