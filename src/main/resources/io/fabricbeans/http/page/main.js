// Keeps the page in step with the address and with the daemon.
import { NotFound, readDaemon, readEvents, readNode, search } from "./api.js";
import { byId, h, update } from "./dom.js";
import { eventsCard } from "./events.js";
import { setToday } from "./format.js";
import { showHeader } from "./header.js";
import { hideMap, showMap } from "./map.js";
import { nodeView } from "./node.js";
import { noFabric, overview } from "./overview.js";
import { link } from "./parts.js";
import { currentRoute, href } from "./route.js";
import { searchView } from "./search.js";

/** @import { Daemon, Fabric } from "./api.js" */
/** @import { Route } from "./route.js" */

const REFRESH_MILLIS = 2000;
const TYPING_MILLIS = 150;

const searchBox = /** @type {HTMLInputElement} */ (byId("search"));

/** @type {import("./header.js").Contact} */
let contact = { answeredAt: performance.now() };
let latestRequest = 0;
let timer = 0;
let shownAddress = location.hash;

/**
 * @param {Route} route
 * @param {Daemon} daemon
 * @param {Fabric} [fabric]
 * @returns {Promise<{view: import("./dom.js").Content, mapped?: Fabric}>}
 */
async function load(route, daemon, fabric) {
  if (route.search) return { view: searchView(route.search, await search(route.search)) };
  if (!daemon.fabrics.length) return { view: noFabric(daemon) };
  if (!fabric) throw new NotFound(`There is no fabric called “${route.fabric}”.`);
  const { name } = fabric;
  if (route.node) return { view: nodeView(name, await readNode(name, route.node, route.port)) };
  if (route.events) return { view: eventsCard(name, await readEvents(name), false) };
  return { view: overview(daemon, fabric), mapped: fabric };
}

/**
 * @param {Error} error
 * @returns {Awaited<ReturnType<typeof load>>}
 */
function notFound(error) {
  if (!(error instanceof NotFound)) throw error;
  return { view: [h("div.title", h("h1", error.message)), link({}, "Back to the overview")] };
}

async function refresh() {
  const request = ++latestRequest;
  const route = currentRoute();
  clearTimeout(timer);
  try {
    const daemon = await readDaemon();
    setToday(daemon.now);
    const fabric = daemon.fabrics.find((each) => !route.fabric || each.name === route.fabric);
    const { view, mapped } = await load(route, daemon, fabric).catch(notFound);
    if (request !== latestRequest) return;
    contact = { daemon, fabric, answeredAt: performance.now() };
    update(byId("view"), view);
    update(byId("below"), mapped && eventsCard(mapped.name, mapped.events));
    if (mapped?.counts) showMap(mapped);
    else hideMap();
    if (shownAddress !== location.hash) scrollTo(0, 0);
    shownAddress = location.hash;
  } catch (error) {
    if (request !== latestRequest) return;
    contact = { ...contact, failure: /** @type {Error} */ (error).message };
  }
  showHeader(contact);
  timer = setTimeout(refresh, REFRESH_MILLIS);
}

function navigate() {
  searchBox.value = currentRoute().search;
  refresh();
}

searchBox.addEventListener("input", () => {
  const route = currentRoute();
  const address = href({ fabric: route.fabric, search: searchBox.value.trim() });
  // One entry in the history for a search, not one for each letter.
  history[route.search ? "replaceState" : "pushState"](null, "", address);
  clearTimeout(timer);
  timer = setTimeout(refresh, TYPING_MILLIS);
});
addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== searchBox) {
    event.preventDefault();
    searchBox.select();
  }
});
addEventListener("hashchange", navigate);
// A hidden tab's timers run only once a minute.
document.addEventListener("visibilitychange", refresh);
setInterval(() => showHeader(contact), 1000);
navigate();
