// How the map looks, in the page's colours. Every state differs in shape, dash or width as well.

/** @returns {{selector: string, style: Record<string, unknown>}[]} */
export function mapStyle() {
  const page = getComputedStyle(document.body);
  /** @param {string} name */
  const colour = (name) => page.getPropertyValue(`--${name}`).trim();
  /** @type {(name: string, width: number, more?: object) => object} */
  const line = (name, width, more) => ({
    "line-color": colour(name),
    color: colour(name),
    width,
    ...more,
  });
  /** @type {(name: string, shape: string, size: number) => object} */
  const cell = (name, shape, size) => ({
    "background-color": colour(name),
    shape,
    width: size,
    height: size,
  });
  /** @param {string} name */
  const outlined = (name) => ({
    "border-color": colour(name),
    "border-width": 2,
    "background-color": colour(`${name}-soft`),
  });
  /** @type {(name: string, width: number) => object} */
  const arrow = (name, width) => line(name, width, { "mid-target-arrow-color": colour(name) });
  /** @param {string} name */
  const ring = (name) => ({ "outline-color": colour(name), "outline-width": 2.5 });
  const plate = {
    "text-background-color": colour("card"),
    "text-background-opacity": 1,
    "text-background-padding": 2,
    "text-background-shape": "roundrectangle",
  };
  const rules = {
    "node, edge": { "overlay-opacity": 0, "z-index-compare": "manual" },
    node: { shape: "round-rectangle", width: "data(width)", "z-index": 7 },
    // Each property costs time on each element, and a large map's squares mostly have no text.
    "node[label], node.near, node.missing": {
      "font-family": page.fontFamily,
      "font-size": 12,
      color: colour("text"),
      "text-wrap": "wrap",
      "text-valign": "center",
      "line-height": 1.25,
    },
    "node[label]": { label: "data(label)" },
    "node[height]": { height: "data(height)" },
    ".anchor": { height: 1, "background-opacity": 0, events: "no" },
    ".box": {
      "background-color": colour("switch-soft"),
      "border-width": 1.5,
      "border-color": colour("switch"),
      "font-weight": 600,
      "font-size": 11.5,
    },
    ".box.packed": { "font-size": 11, "border-width": 1, "font-weight": 400 },
    ".hosts": {
      "corner-radius": 19,
      "background-color": colour("page"),
      "border-width": 1,
      "border-color": colour("cable"),
    },
    ".box.WARNING, .hosts.WARNING": outlined("warning"),
    ".box.CRITICAL, .hosts.CRITICAL": outlined("critical"),
    ".box.UNKNOWN, .hosts.UNKNOWN": outlined("unknown"),
    ".block": {
      "corner-radius": 4,
      "background-color": colour("page"),
      "border-width": 1,
      "border-color": colour("cable"),
      "z-index": 2,
    },
    ".caption": {
      shape: "rectangle",
      height: 1.5,
      "background-color": colour("switch"),
      "text-valign": "bottom",
      "text-margin-y": 5,
      events: "no",
      "z-index": 2,
      ...plate,
    },
    ".caption.above": { "text-valign": "top", "text-margin-y": -5 },
    ".cell": { "corner-radius": 2, "background-color": colour("switch") },
    ".cell.UNKNOWN": cell("unknown", "ellipse", 14),
    ".cell.WARNING": cell("warning-bright", "triangle", 17),
    ".cell.CRITICAL": cell("critical", "diamond", 19),
    ".cell.unread": cell("cable", "ellipse", 6),
    ".cell.light": cell("light", "rectangle", 6),
    ".cell.moderate": cell("moderate", "rectangle", 9),
    ".cell.busy": cell("busy", "rectangle", 12),
    ".cell.full": cell("full", "rectangle", 15),
    "node.missing": { "border-style": "dashed" },
    ".cell.missing": {
      ...cell("card", "rectangle", 14),
      "border-width": 1,
      "border-color": colour("critical"),
      label: "✕",
      color: colour("critical"),
      "font-weight": 700,
    },

    edge: line("cable", 1.3, {
      "curve-style": "segments",
      "edge-distances": "endpoints",
      "source-endpoint": "data(leaves)",
      "target-endpoint": "data(arrives)",
      "segment-weights": "data(along)",
      "segment-distances": "data(across)",
      "font-family": page.fontFamily,
      "font-weight": 700,
      "font-size": 11.5,
      "z-index": 1,
      ...plate,
    }),

    ".bundle": {
      width: "mapData(cables, 1, 400, 0.6, 7)",
      "line-opacity": 0.55,
    },
    "edge.UNKNOWN": line("unknown", 2.5, {
      "line-style": "dashed",
      "line-dash-pattern": [3, 3],
      "z-index": 3,
    }),
    "edge.WARNING": line("warning", 3, {
      "line-color": colour("warning-bright"),
      "line-style": "dashed",
      "line-dash-pattern": [10, 4],
      "z-index": 3,
    }),
    "edge.CRITICAL": line("critical", 4, { "z-index": 4 }),
    "edge.missing": {
      "line-style": "dashed",
      "line-dash-pattern": [1, 7],
      "line-cap": "round",
      width: 3,
      "z-index": 3,
    },
    "edge.unread": { "line-style": "dashed", "line-dash-pattern": [3, 3] },
    "edge.light": line("light", 1, { color: colour("muted") }),
    "edge.moderate": line("moderate", 2),
    "edge.busy": line("busy", 3.5),
    "edge.full": line("full", 5.5, { "z-index": 3 }),
    ".box.full": { "border-color": colour("full"), "border-width": 3 },
    ".loop": { "source-text-margin-y": -12 },
    "edge.outstanding": { "z-index": 5 },

    // An arrow lies under its cable's own line, so that it never hides a fault.
    "edge.arrow": { "mid-target-arrow-shape": "triangle", "arrow-scale": 1.4, "z-index": 3 },
    ".of-UNKNOWN": arrow("unknown", 2.5),
    ".of-WARNING": { ...arrow("warning-bright", 2.5), color: colour("warning") },
    ".of-CRITICAL": arrow("critical", 2.5),
    "edge.waiting, edge.root": arrow("waiting", 2.5),
    "edge.crowded, edge.root": { width: 6, "arrow-scale": 1.1 },

    "edge.route": { ...arrow("accent", 3.5), "z-index": 4 },
    "edge.label": {
      "source-label": "data(label)",
      "source-text-offset": "data(labelAt)",
      "text-events": "yes",
      "line-opacity": 0,
      "mid-target-arrow-shape": "none",
      "z-index": 6,
    },
    ".on-waiting, .on-root": ring("waiting"),
    ".on-cycle, .on-crowded": ring("warning-bright"),
    ".on-route": ring("accent"),
    ".tag": { height: 24, "corner-radius": 12, "font-weight": 700, "font-size": 11.5 },
    ".tag.root": outlined("warning"),
    ".tag.route": { ...outlined("switch"), "border-color": colour("accent") },

    ".cell.leading": { "text-valign": "top", "font-weight": 700, "z-index": 8, ...plate },
    ".cell.near": {
      label: "data(near)",
      "font-size": 1.7,
      "font-weight": 400,
      "text-valign": "center",
      ...plate,
      "text-background-padding": 0.2,
    },
    "edge.near": { "font-size": 3, "text-background-padding": 0.4, width: 0.8, "arrow-scale": 0.3 },
    ".bundle.near": { width: 0.3 },
    ".lit": { "underlay-color": colour("accent"), "underlay-opacity": 0.3, "underlay-padding": 3 },
    "edge.passing": {
      "z-index": 3,
      events: "no",
      "line-color": colour("text"),
      "line-opacity": 0.8,
      width: 1,
    },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style: { ...style } }));
}
