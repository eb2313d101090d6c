// Keeps the map on Cytoscape's canvas current, and answers the pointer.

import { readMap } from "./api.js";
// @ts-expect-error Served from its webjar, which has no types.
import cytoscape from "./cytoscape.js";
import { byId, h, update } from "./dom.js";
import { lostHops } from "./map-arrows.js";
import { elementsOf, trunkLine } from "./map-elements.js";
import { layOut } from "./map-layout.js";
import { legend } from "./map-legend.js";
import { distanceToLine } from "./map-lines.js";
import { MODES } from "./map-modes.js";
import { mapStyle } from "./map-style.js";
import { href } from "./route.js";

/** @import { Fabric, FabricMap, Path } from "./api.js" */
/** @import { Drawn } from "./map-elements.js" */
/** @import { Mode } from "./map-modes.js" */
/** @import { Layout, Point } from "./map-layout.js" */

const PADDING = 22;
const MOST_ZOOM_TO_FIT = 1.15;
const MOST_ZOOM = 9;
/** From here on, a square has room for its name. */
const NEAR_ZOOM = 4;
const ZOOM_STEP = 1.6;
/** How near to a line that stands out the pointer must be: in the open, and beside a switch. */
const REACH_PIXELS = { open: 7, narrow: 2.5 };

const canvas = byId("map-canvas");
const tip = byId("map-tip");

// The wheel alone is left to scroll the page.
const graph = cytoscape({
  container: canvas,
  style: mapStyle(),
  autoungrabify: true,
  autounselectify: true,
  boxSelectionEnabled: false,
  userZoomingEnabled: false,
  maxZoom: MOST_ZOOM,
});

/** @type {{fabric: string, version: string, mode: Mode, map: FabricMap, layout: Layout} | undefined} */
let shown;
/** @type {Mode} */
let mode = "health";
/** @type {Path | undefined} */
let path;
/** @type {Map<string, string>} each element on the canvas, as JSON */
let drawn = new Map();
/** @type {{id: string, x: number, y: number} | undefined} what the pointer rests on, and where in the window */
let pointed;
let wanted = "";
let loading = false;
let fitted = true;

/** The hops of a path whose cable is missing from the map as it is drawn now. @param {Path} traced */
export const hopsLostSince = (traced) => (shown ? lostHops(shown.map, traced) : []);

export function hideMap() {
  byId("map").hidden = true;
  letGo();
}

/**
 * The map is large, so it is read again only after a sweep or when a check has changed its mind.
 * @type {(fabric: Fabric, chosen: string, traced?: Path) => Promise<void>}
 */
export async function showMap(fabric, chosen, traced) {
  byId("map").hidden = false;
  const next = MODES.find((each) => each === chosen) ?? "health";
  const changed = next !== mode || traced !== path;
  [mode, path] = [next, traced];
  byId("map-mode")
    .querySelectorAll("input")
    .forEach((each) => (each.checked = each.value === mode));
  const checks = fabric.checks.map((check) => [check.status, check.total]);
  const version = JSON.stringify([fabric.name, fabric.sweeps, checks, mode]);
  if (wanted !== fabric.name) {
    wanted = fabric.name;
    shown = undefined;
    fitted = true;
    replaceElements([]);
  }
  if (changed) draw();
  if (loading || shown?.version === version) return;
  loading = true;
  if (shown?.mode !== mode) update(byId("map-note"), "Loading…");
  try {
    const map = await readMap(fabric.name, mode);
    if (wanted !== fabric.name) return;
    shown = { fabric: fabric.name, version, mode: next, map, layout: layOut(map) };
    update(byId("map-note"));
    draw();
  } catch (error) {
    update(
      byId("map-note"),
      h("strong.rising", `▲ Out of date: ${/** @type {Error} */ (error).message}`),
    );
  } finally {
    loading = false;
  }
}

function draw() {
  if (shown?.mode !== mode) return;
  const { map, layout } = shown;
  const whyEmpty = map.switches.length ? map.whyEmpty : "This fabric has no switches.";
  const elements = whyEmpty ? [] : elementsOf(map, layout, mode, path);
  canvas.hidden = Boolean(whyEmpty);
  replaceElements(elements);
  update(byId("map-legend"), whyEmpty ? h("p", whyEmpty) : legend(map, layout, mode, elements));
  if (fitted) fit();
  revealNames();
  if (pointed) pointAt(pointed);
  Object.assign(canvas.dataset, { switches: map.switches.length, mode });
}

/**
 * Touches only what has changed, which after most sweeps is little.
 * @param {Drawn[]} elements
 */
function replaceElements(elements) {
  const next = new Map(elements.map((element) => [element.data.id, JSON.stringify(element)]));
  graph.batch(() => {
    graph.remove(
      graph
        .elements()
        .filter(
          (/** @type {any} */ each) =>
            next.get(each.id()) !== drawn.get(each.id()) || each.hasClass("passing"),
        ),
    );
    // A drag that begins on a switch or a block moves the map, as it does anywhere else.
    graph.add(elements.filter(({ data }) => !graph.hasElementWithId(data.id))).panify();
  });
  drawn = next;
}

function fit() {
  fitted = true;
  if (!canvas.clientWidth || graph.elements().empty()) return;
  const { w, h: height } = graph.elements().boundingBox();
  const zoom = Math.min(MOST_ZOOM_TO_FIT, (canvas.clientWidth - 2 * PADDING) / w);
  canvas.style.height = `${Math.ceil(height * zoom) + 2 * PADDING}px`;
  graph.resize().minZoom(zoom).zoom(zoom).center();
}

/** @type {(factor: number, at?: Point) => void} */
function zoomBy(factor, at = { x: graph.width() / 2, y: graph.height() / 2 }) {
  fitted = false;
  if (graph.zoom() * factor <= graph.minZoom()) fit();
  else graph.zoom({ level: graph.zoom() * factor, renderedPosition: at });
}

function revealNames() {
  if (shown?.layout.look === "squares" && graph.zoom() >= NEAR_ZOOM)
    graph.$(".cell, edge").addClass("near");
  else graph.$(".near").removeClass("near");
}

/**
 * In blocks a switch's own cables are drawn only while the pointer is on it.
 * @param {string} guid
 */
function addCablesOf(guid) {
  if (!shown) return;
  const { map, layout } = shown;
  const index = map.switches.findIndex((each) => each.guid === guid);
  const lines = map.trunks
    .filter(({ from, to }) => from === index || to === index)
    .flatMap((trunk) => trunkLine(map, layout, trunk, mode))
    .filter(({ data }) => !graph.hasElementWithId(data.id));
  graph.add(lines).addClass("passing");
}

/** Of lines that overlap, Cytoscape takes the nearest. One that stands out is what is meant. @param {any} event */
function meant({ target, position }) {
  const onBox = target !== graph && target.is(".switch, .hosts, .tag");
  const { ele, value } = graph
    .edges(".outstanding")
    .min((/** @type {any} */ each) => distanceToLine(position, each.data("points")));
  const near = value * graph.zoom() <= REACH_PIXELS[onBox ? "narrow" : "open"];
  if (near && !(onBox && ele.connectedNodes().contains(target))) return ele;
  return target === graph ? undefined : target;
}

/** @param {NonNullable<typeof pointed>} at */
function pointAt(at) {
  letGo();
  const target = graph.$id(at.id);
  if (target.empty()) return;
  pointed = at;
  const [title, ...lines] = target.data("tip").filter(Boolean);
  update(
    tip,
    h("strong", title),
    lines.map((/** @type {string} */ line) => h("div", line)),
  );
  tip.hidden = false;
  tip.style.left = `${Math.max(0, Math.min(at.x + 14, innerWidth - tip.offsetWidth - 24))}px`;
  tip.style.top = `${Math.min(at.y + 14, innerHeight - tip.offsetHeight - 8)}px`;
  canvas.classList.toggle("pointing", Boolean(target.data("node")));
  target.addClass("lit");
  if (target.hasClass("packed")) addCablesOf(target.id());
  else if (target.hasClass("box")) target.connectedEdges().addClass("lit");
}

function letGo() {
  pointed = undefined;
  tip.hidden = true;
  canvas.classList.remove("pointing");
  graph.remove(".passing");
  graph.$(".lit").removeClass("lit");
}

graph.on("mousemove", (/** @type {any} */ event) => {
  const { clientX: x, clientY: y, target } = event.originalEvent;
  const id = canvas.contains(target) ? meant(event)?.id() : undefined;
  if (id && id !== pointed?.id) pointAt({ id, x, y });
  else if (!id && pointed) letGo();
});
canvas.addEventListener("mouseleave", letGo);

graph.on("tap", (/** @type {any} */ event) => {
  const { node, port } = meant(event)?.data() ?? {};
  if (node) location.hash = href({ fabric: shown?.fabric, node, port });
});

graph.on("dragpan", () => (fitted = false));
graph.on("zoom", revealNames);
// A pinch on a touchpad comes as the wheel with Ctrl.
canvas.addEventListener(
  "wheel",
  (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 100)), {
      x: event.offsetX,
      y: event.offsetY,
    });
  },
  { passive: false },
);
byId("map-in").addEventListener("click", () => zoomBy(ZOOM_STEP));
byId("map-out").addEventListener("click", () => zoomBy(1 / ZOOM_STEP));
byId("map-fit").addEventListener("click", fit);
// Cytoscape notes where the canvas is only when its size changes, but findings above it come and go.
canvas.addEventListener("mouseenter", () => graph.resize());
new ResizeObserver(() => fitted && requestAnimationFrame(fit)).observe(byId("map-legend"));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () =>
  graph.style(mapStyle()),
);
