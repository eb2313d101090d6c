// Keeps the map on Cytoscape's canvas current, and answers the pointer.
import { readMap } from "./api.js";
import cytoscape from "./cytoscape.js";
import { byId, h, update } from "./dom.js";
import { elementsOf, trunkLine } from "./map-elements.js";
import { legend } from "./map-legend.js";
import { mapStyle } from "./map-style.js";
import { href } from "./route.js";

/** @import { Fabric, FabricMap } from "./api.js" */
/** @import { Drawn, Mode } from "./map-elements.js" */

const PADDING = 22;
const MOST_ZOOM_TO_FIT = 1.15;
const ZOOM_STEP = 1.5;

const canvas = byId("map-canvas");
const tip = byId("map-tip");
// The wheel is left to scroll the page.
const graph = cytoscape({
  container: canvas,
  style: mapStyle(),
  autoungrabify: true,
  autounselectify: true,
  boxSelectionEnabled: false,
  userZoomingEnabled: false,
});

/** @type {{fabric: string, version: string, map: FabricMap} | undefined} */
let shown;
/** @type {Mode} */
let mode = "health";
/** @type {Map<string, string>} each element on the canvas, as JSON */
let drawn = new Map();
let wanted = "";
let loading = false;
let fitted = true;

export function hideMap() {
  byId("map").hidden = true;
  tip.hidden = true;
}

/**
 * The map is large, so it is read again only after a sweep or when a check has changed its mind.
 * @param {Fabric} fabric
 */
export async function showMap(fabric) {
  byId("map").hidden = false;
  const checks = fabric.checks.map((check) => [check.status, check.total]);
  const version = JSON.stringify([fabric.name, fabric.sweeps, checks]);
  if (wanted !== fabric.name) {
    wanted = fabric.name;
    shown = undefined;
    fitted = true;
    replaceElements([]);
  }
  if (loading || shown?.version === version) return;
  loading = true;
  if (!shown) update(byId("map-note"), "Loading…");
  try {
    const map = await readMap(fabric.name);
    if (wanted !== fabric.name) return;
    shown = { fabric: fabric.name, version, map };
    update(byId("map-note"), map.switches.length ? "" : "This fabric has no switches.");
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
  if (!shown) return;
  const { elements, squares } = elementsOf(shown.map, mode);
  replaceElements(elements);
  update(byId("map-legend"), legend(mode, squares));
  if (fitted) fit();
  canvas.dataset.switches = String(shown.map.switches.length);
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
    graph.add(elements.filter(({ data }) => !graph.hasElementWithId(data.id)));
  });
  drawn = next;
}

function fit() {
  fitted = true;
  if (!canvas.clientWidth || graph.elements().empty()) return;
  const { w, h: height } = graph.elements().boundingBox();
  const zoom = Math.min(MOST_ZOOM_TO_FIT, (canvas.clientWidth - 2 * PADDING) / w);
  canvas.style.height = `${Math.ceil(height * zoom) + 2 * PADDING}px`;
  graph.resize().zoom(zoom).center();
}

/** @param {number} factor */
function zoomBy(factor) {
  fitted = false;
  graph.zoom({
    level: graph.zoom() * factor,
    renderedPosition: { x: graph.width() / 2, y: graph.height() / 2 },
  });
}

/**
 * In blocks a switch's own cables are drawn only while the pointer is on it.
 * @param {string} guid
 */
function addCablesOf(guid) {
  if (!shown) return;
  const { map } = shown;
  const index = map.switches.findIndex((each) => each.guid === guid);
  const lines = map.trunks
    .filter(({ from, to }) => from === index || to === index)
    .map((trunk) => trunkLine(map, trunk, mode))
    .filter(({ data }) => !graph.hasElementWithId(data.id));
  graph.add(lines).addClass("passing");
}

graph.on("mouseover", "node, edge", (/** @type {any} */ { target, originalEvent }) => {
  const [title, ...lines] = target.data("tip").filter(Boolean);
  update(
    tip,
    h("strong", title),
    lines.map((/** @type {string} */ line) => h("div", line)),
  );
  tip.hidden = false;
  tip.style.left = `${Math.min(originalEvent.clientX + 14, innerWidth - tip.offsetWidth - 24)}px`;
  tip.style.top = `${Math.min(originalEvent.clientY + 14, innerHeight - tip.offsetHeight - 8)}px`;
  canvas.classList.toggle("pointing", Boolean(target.data("node")));
  target.addClass("lit");
  if (target.hasClass("packed")) addCablesOf(target.id());
  else if (target.hasClass("box")) target.connectedEdges().addClass("lit");
});
function letGo() {
  tip.hidden = true;
  canvas.classList.remove("pointing");
  graph.remove(".passing");
  graph.$(".lit").removeClass("lit");
}
graph.on("mouseout", "node, edge", letGo);
canvas.addEventListener("mouseleave", letGo);
graph.on("tap", "[node]", (/** @type {any} */ { target }) => {
  letGo();
  location.hash = href({
    fabric: shown?.fabric,
    node: target.data("node"),
    port: target.data("port"),
  });
});
graph.on("dragpan", () => (fitted = false));

byId("map-in").addEventListener("click", () => zoomBy(ZOOM_STEP));
byId("map-out").addEventListener("click", () => zoomBy(1 / ZOOM_STEP));
byId("map-fit").addEventListener("click", fit);
byId("map-mode").addEventListener("change", ({ target }) => {
  mode = /** @type {Mode} */ (/** @type {HTMLInputElement} */ (target).value);
  draw();
});
// Cytoscape notes where the canvas is only when its size changes, but findings above it come and go.
canvas.addEventListener("mouseenter", () => graph.resize());
new ResizeObserver(() => fitted && requestAnimationFrame(fit)).observe(byId("map-legend"));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () =>
  graph.style(mapStyle()),
);
