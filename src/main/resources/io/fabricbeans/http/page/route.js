// What the address after "#" means, so that every view can be bookmarked and sent to a colleague.

/**
 * @typedef {object} Route
 * @property {string} fabric empty for the first one
 * @property {string} node a GUID, or empty
 * @property {number} port 0 for none
 * @property {string} search
 * @property {boolean} events
 */

/** @returns {Route} */
export function currentRoute() {
  const parameters = new URLSearchParams(location.hash.replace(/^#\/?/, ""));
  return {
    fabric: parameters.get("fabric") ?? "",
    node: parameters.get("node") ?? "",
    port: Number(parameters.get("port")) || 0,
    search: parameters.get("search") ?? "",
    events: parameters.has("events"),
  };
}

/** @param {Partial<Route>} route */
export function href(route) {
  const given = Object.entries(route).filter(([, value]) => value);
  return `#/${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}
