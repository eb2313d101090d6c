// What the address after "#" means, so that every view can be bookmarked and sent to a colleague.

/**
 * @typedef {object} Route
 * @property {string} fabric empty for the worst one
 * @property {string} node a GUID, or empty
 * @property {number} port 0 for none
 * @property {string} span of a port's charts
 * @property {string} search
 * @property {string} mode of the map
 * @property {string} check the one on show
 * @property {boolean} work whether the work list is on show
 * @property {boolean} events
 * @property {string} target whose events
 * @property {string} type of events
 * @property {string} from a time for events, and else where a path begins
 * @property {string} to
 */

const TEXTS = ["fabric", "node", "span", "search", "mode", "check", "target", "type", "from", "to"];

/** @returns {Route} */
export function currentRoute() {
  const parameters = new URLSearchParams(location.hash.replace(/^#\/?/, ""));
  return /** @type {Route} */ ({
    ...Object.fromEntries(TEXTS.map((name) => [name, parameters.get(name) ?? ""])),
    port: Number(parameters.get("port")) || 0,
    work: parameters.has("work"),
    events: parameters.has("events"),
  });
}

/** The map's mode and the charts' span are the reader's choice, and go along to every view. @param {Partial<Route>} route */
export function href(route) {
  const { mode, span } = currentRoute();
  const given = Object.entries({ mode, span, ...route }).filter(([, value]) => value);
  return `#/${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/** What tells one view from another, whatever is chosen within it. @param {Route} route */
export const viewOf = ({ node, port, search, check, work, events }) =>
  JSON.stringify([node, port, search, check, work, events]);
