// The way that a line takes from one box to another. No line runs under a box, where it would seem
// to end at the wrong switch: within a block it keeps to the gutters between the columns.

import { FONTS, widthOf } from "./map-names.js";

/** @import { Drawn } from "./map-elements.js" */
/** @import { Band, Box, Layout, Point } from "./map-layout.js" */

/** The span at which a line leaves its box by the corner. */
const WIDEST_SPAN = 1300;
/** Arrows that run against each other lie to either side of their cable's line. */
const ASIDE = 8;
const LOOP_RADIUS = 14;
const CURVE_STEPS = 21;
/** Past half way, so that the heads of two opposite arrows stand apart. */
const HEAD_PLACE = 0.68;
const LABEL_HEIGHT = 17;
/** The shares of the way at which a label is tried. */
const LABEL_PLACES = [0.5, 0.3, 0.7, 0.15, 0.85];
/** How many points lead from a box to the edge of its band. */
const EXIT = 3;

/**
 * A line, with the data by which map-style.js has Cytoscape follow its points.
 * @type {(layout: Layout, from: Box, to: Box, data: Drawn["data"], classes: string[]) => Drawn[]}
 */
export function line({ bands }, from, to, data, classes) {
  const arrow = classes.includes("arrow");
  const points =
    from === to
      ? loop(from)
      : from.band === to.band
        ? arch(from, to, arrow)
        : crossing(from, to, bands, arrow);
  const [start, end] = [points[0], points[points.length - 1]];
  // Cytoscape draws an edge from a node to itself in its own way, and not at all on a wide node.
  const target = from === to ? { id: `${data.id}-end`, ...end } : to;
  const [dx, dy, length] = [end.x - start.x, end.y - start.y, distance(start, end)];
  const inner = points.slice(1, -1).map(({ x, y }) => ({ x: x - start.x, y: y - start.y }));
  const edge = {
    data: {
      ...data,
      source: from.id,
      target: target.id,
      points,
      leaves: `${start.x - from.x}px ${start.y - from.y}px`,
      arrives: `${end.x - target.x}px ${end.y - target.y}px`,
      along: inner.map(({ x, y }) => (x * dx + y * dy) / length ** 2),
      across: inner.map(({ x, y }) => (y * dx - x * dy) / length),
    },
    classes: [...classes, from === to ? "loop" : ""],
  };
  const anchor = { data: { id: target.id, width: 1, tip: [] }, classes: ["anchor"], position: end };
  return from === to ? [anchor, edge] : [edge];
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);

/** @type {(a: Point, b: Point, share: number) => Point} */
const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

/**
 * From a box to the upper or lower edge of its band: straight if nothing is in the way, and else
 * by the gutter on the box's left, in which arrows and cables have a lane each.
 * @type {(box: Box, up: boolean, shift: number, arrow: boolean) => Point[]}
 */
function exit({ x, y, width, height, band, underOne, overOne }, up, shift, arrow) {
  const sign = up ? -1 : 1;
  const edge = (up ? band.top : band.bottom) + 2 * sign;
  if (!(up ? underOne : overOne)) {
    const at = x + Math.max(-0.4 * width, Math.min(0.4 * width, shift));
    const side = y + (sign * height) / 2;
    return [side, side + sign, edge].map((each) => ({ x: at, y: each }));
  }
  const lane = x - width / 2 - band.gutter * (arrow ? 0.68 : 0.38);
  const level = y + sign * height * (arrow ? 0.1 : 0.3);
  return [
    { x: x - width / 2, y: level },
    { x: lane, y: level },
    { x: lane, y: edge },
  ];
}

/** Lines fan out along a box's edge, each towards its other end. @type {(box: Box, other: Box) => number} */
const towards = (box, other) => (0.6 * box.width * (other.x - box.x)) / WIDEST_SPAN;

/** @type {(from: Box, to: Box, bands: Band[], arrow: boolean) => Point[]} */
function crossing(from, to, bands, arrow) {
  const up = to.y < from.y;
  // A flat line needs a wider step sideways for the same gap.
  const aside = ASIDE * Math.min(3, distance(from, to) / Math.abs(to.y - from.y));
  const shift = arrow ? (up ? -aside : aside) : 0;
  const departure = exit(from, up, towards(from, to) + shift, arrow);
  const arrival = exit(to, !up, towards(to, from) + shift, arrow).reverse();
  const [start, end] = [departure[EXIT - 1], arrival[0]];
  const detours = bands
    .filter(({ top, bottom }) => top > Math.min(from.y, to.y) && bottom < Math.max(from.y, to.y))
    .filter(({ boxes }) => boxes.length)
    .sort((a, b) => (up ? b.top - a.top : a.top - b.top))
    .flatMap((band) => {
      const share = ((band.top + band.bottom) / 2 - start.y) / (end.y - start.y);
      const x = passage(band, between(start, end, share).x);
      const ys = [band.top - 2, band.bottom + 2];
      return (up ? ys.reverse() : ys).map((y) => ({ x, y }));
    });
  // Cytoscape puts the head on the middle one of an arrow's segments.
  const head = [HEAD_PLACE - 0.02, HEAD_PLACE].map((share) => between(start, end, share));
  return [...departure, ...(arrow && !detours.length ? head : detours), ...arrival];
}

/** The nearest place at which a line can pass straight through a band. @type {(band: Band, x: number) => number} */
function passage({ boxes, gutter }, x) {
  const box = boxes.find((each) => Math.abs(each.x - x) < (each.width + gutter) / 2);
  return box ? box.x + ((x < box.x ? -1 : 1) * (box.width + gutter)) / 2 : x;
}

/** @type {(at: (angle: number) => Point, sweep: number) => Point[]} */
const curve = (at, sweep) =>
  Array.from({ length: CURVE_STEPS - 1 }, (_, step) => at(((step + 1) / CURVE_STEPS) * sweep));

/** Over the top of the band that both boxes are in. @type {(from: Box, to: Box, arrow: boolean) => Point[]} */
function arch(from, to, arrow) {
  const shift = arrow ? (to.x < from.x ? -ASIDE : ASIDE) : 0;
  const departure = exit(from, true, towards(from, to) + shift, arrow);
  const arrival = exit(to, true, towards(to, from) - shift, arrow).reverse();
  const [a, b] = [departure[EXIT - 1], arrival[0]];
  const rise = 24 + Math.abs(b.x - a.x) / 16 + shift;
  const over = curve(
    (angle) => ({ x: between(a, b, (1 - Math.cos(angle)) / 2).x, y: a.y - rise * Math.sin(angle) }),
    Math.PI,
  );
  return [...departure, ...over, ...arrival];
}

/** A ring above the box. @param {Box} box */
function loop(box) {
  const stalk = exit(box, true, box.width / 3, false);
  const { x, y } = stalk[EXIT - 1];
  const ring = curve(
    (angle) => ({
      x: x + LOOP_RADIUS * Math.sin(angle),
      y: y - LOOP_RADIUS * (1 - Math.cos(angle)),
    }),
    2 * Math.PI,
  );
  return [...stalk, ...ring, { x: x - 1, y }];
}

/** @type {(points: Point[]) => number} */
const lengthOf = (points) =>
  points.slice(1).reduce((sum, at, n) => sum + distance(points[n], at), 0);

/** The point that lies so far along. @type {(points: Point[], far: number) => Point} */
function pointAlong([first, ...rest], far) {
  const step = distance(first, rest[0]);
  return far <= step || rest.length === 1
    ? between(first, rest[0], far / step)
    : pointAlong(rest, far - step);
}

/** @type {(at: Point, points: Point[]) => number} */
export const distanceToLine = (at, points) =>
  Math.min(
    ...points.slice(1).map((b, n) => {
      const a = points[n];
      const share = ((at.x - a.x) * (b.x - a.x) + (at.y - a.y) * (b.y - a.y)) / distance(a, b) ** 2;
      return distance(at, between(a, b, Math.max(0, Math.min(1, share || 0))));
    }),
  );

/**
 * The lines' labels, each on an unseen twin of its line that lies above all others. A label stands
 * between the bands, clear of other labels and of arrowheads, or else is left out.
 * @type {(elements: Drawn[]) => Drawn[]}
 */
export function labelsOf(elements) {
  const lines = elements.flatMap(({ data, classes }) =>
    data.points ? [{ data, classes, points: data.points }] : [],
  );
  const taken = lines
    .filter(({ classes }) => classes.includes("arrow"))
    .map(({ points }) => ({
      ...between(points[points.length / 2 - 1], points[points.length / 2], 0.5),
      width: LABEL_HEIGHT,
    }));
  const labelled = lines.filter(({ data }) => data.label);
  /** @param {{classes: string[]}} each */
  const urgency = ({ classes }) => Number(classes.includes("CRITICAL"));
  return labelled
    .sort((a, b) => urgency(b) - urgency(a))
    .flatMap(({ data, classes, points }) => {
      const width = widthOf(data.label ?? "", FONTS.line) + 6;
      const before = lengthOf(points.slice(0, EXIT));
      const open = lengthOf(
        points.slice(EXIT - 1, classes.includes("loop") ? undefined : 1 - EXIT),
      );
      const spot = LABEL_PLACES.map((share) => before + share * open)
        .map((far) => ({ far, width, ...pointAlong(points, far) }))
        .find(({ x, y }) =>
          taken.every(
            (other) =>
              Math.abs(other.x - x) > (other.width + width) / 2 ||
              Math.abs(other.y - y) > LABEL_HEIGHT,
          ),
        );
      if (!spot) return [];
      taken.push(spot);
      const twin = { ...data, id: `${data.id}-label`, labelAt: spot.far };
      return [{ data: twin, classes: [...classes, "label"] }];
    });
}
