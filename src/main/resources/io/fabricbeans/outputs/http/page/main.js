// Keeps the page in step with the address and with the daemon.

import { LoggedOut, NotFound, readDaemon, readEvents, readNode, search } from "./api.js";
import { showCharts } from "./charts.js";
import { byId, h, update } from "./dom.js";
import { eventsCard, eventsView } from "./events.js";
import { setToday } from "./format.js";
import { showHeader } from "./header.js";
import { showLeaders } from "./leaders.js";
import { hideMap, showMap } from "./map.js";
import { nodeView } from "./node.js";
import { auditCard, checkView, heading, noFabric, overview } from "./overview.js";
import { link } from "./parts.js";
import { pathCard, traced } from "./path.js";
import { keepingThePlace } from "./place-keeper.js";
import { currentRoute, href } from "./route.js";
import { searchView } from "./search.js";
import { workCard } from "./work.js";

/** @import { Daemon, Fabric } from "./api.js" */
/** @import { Content } from "./dom.js" */
/** @import { Route } from "./route.js" */

/**
 * @typedef {object} Loaded
 * @property {Content} view
 * @property {Content} [below] the map
 * @property {() => Promise<void> | void} [draw] what is drawn once the view is in place
 */

const REFRESH_MILLIS = 2000;
const TYPING_MILLIS = 150;

const searchBox = /** @type {HTMLInputElement} */ (byId("search"));

/** @type {import("./header.js").Contact} */
let contact = { answeredAt: performance.now() };
let latestRequest = 0;
let timer = 0;
/** @type {number | null} the entry of the browser's history from which the search began */
let beforeSearch = null;

/** @type {(route: Route, daemon: Daemon, fabric?: Fabric) => Promise<Loaded>} */
async function load(route, daemon, fabric) {
  if (route.search) return { view: searchView(route.search, await search(route.search)) };
  if (!daemon.fabrics.length) return { view: noFabric(daemon) };
  if (!fabric) throw new NotFound(`There is no fabric called “${route.fabric}”.`);
  const { name } = fabric;
  if (route.node) {
    const page = await readNode(name, route.node, route.port);
    return {
      view: nodeView(name, page, route),
      draw: () => {
        hideMap();
        return showCharts(fabric, route, page.cable?.port);
      },
    };
  }
  if (route.check) return { view: checkView(daemon, fabric, route.check) };
  if (route.work) return { view: [heading(fabric, "work"), await workCard(fabric)] };
  if (route.events) {
    const { target, type, from, to } = route;
    const filter = { target, type, from, to };
    return {
      view: [heading(fabric, "events"), eventsView(name, filter, await readEvents(name, filter))],
    };
  }
  if (!fabric.counts) return { view: overview(daemon, fabric) };
  const path = await traced(name, route);
  return {
    view: overview(daemon, fabric),
    below: [pathCard(name, route, path), auditCard(fabric), eventsCard(name, fabric.events)],
    draw: () => showMap(fabric, route.mode, path).then(() => showLeaders(fabric)),
  };
}

/** @type {(error: Error) => Loaded} */
function notFound(error) {
  if (!(error instanceof NotFound)) throw error;
  return { view: [h("div.title", h("h1", error.message)), link({}, "Back to the overview")] };
}

async function refresh() {
  const request = ++latestRequest;
  const [address, route] = [location.hash, currentRoute()];
  clearTimeout(timer);
  try {
    const daemon = await readDaemon();
    setToday(daemon.now);
    const fabric = daemon.fabrics.find((each) => !route.fabric || each.name === route.fabric);
    const loaded = await load(route, daemon, fabric).catch(notFound);
    // A new address has its own refresh coming, which may not have begun yet.
    if (request !== latestRequest || address !== location.hash) return;
    contact = { daemon, fabric, answeredAt: performance.now() };
    show(route, loaded);
  } catch (error) {
    if (request !== latestRequest) return;
    const loggedOut = error instanceof LoggedOut;
    contact = { ...contact, failure: /** @type {Error} */ (error).message, loggedOut };
  }
  showHeader(contact);
  if (!contact.loggedOut) timer = setTimeout(refresh, REFRESH_MILLIS);
}

/** @type {(route: Route, loaded: Loaded) => void} */
function show(route, { view, below, draw = hideMap }) {
  keepingThePlace(route, () => {
    update(byId("view"), view);
    update(byId("below"), below);
    return draw();
  });
}

function navigate() {
  searchBox.value = currentRoute().search;
  refresh();
}

/** Stays in the view, and on its fabric even if another becomes the worst. @param {object} changes */
function choose(changes) {
  location.hash = href({ ...currentRoute(), fabric: contact.fabric?.name, ...changes });
}

/** A search lies over the view in which it began, and an empty one returns to that view. */
function follow() {
  const route = currentRoute();
  const search = searchBox.value.trim();
  if (search === route.search) return;
  const address = href({ ...route, search });
  if (route.search) {
    // One entry in the history for a search, not one for each letter.
    history.replaceState(search ? null : beforeSearch, "", address);
  } else {
    beforeSearch = history.state;
    history.pushState(null, "", address);
  }
  clearTimeout(timer);
  timer = setTimeout(refresh, TYPING_MILLIS);
}

searchBox.addEventListener("input", follow);
addEventListener("keydown", (event) => {
  if (event.key === "/" && !(event.target instanceof HTMLInputElement)) {
    event.preventDefault();
    searchBox.select();
  } else if (event.key === "Escape" && searchBox.value) {
    searchBox.value = "";
    searchBox.blur();
    follow();
  }
});
addEventListener("submit", (event) => {
  event.preventDefault();
  choose(Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.target))));
});
addEventListener("click", ({ target }) => {
  if (target === document.getElementById("log-in")) location.reload();
});
byId("map-mode").addEventListener("change", ({ target }) =>
  choose({ mode: /** @type {HTMLInputElement} */ (target).value }),
);
addEventListener("hashchange", navigate);
// A hidden tab's timers run only once a minute.
document.addEventListener("visibilitychange", refresh);
setInterval(() => showHeader(contact), 1000);
navigate();
