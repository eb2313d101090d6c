// What has happened, newest first.
import { h } from "./dom.js";
import { time } from "./format.js";
import { card, link, linked, nothing, table } from "./parts.js";

/** @import { FabricEvent } from "./api.js" */

/**
 * @param {string} fabric
 * @param {FabricEvent[]} events
 * @param {boolean} [more] whether to offer the longer list
 */
export function eventsCard(fabric, events, more = true) {
  const rows = events.map((event) =>
    h(
      "tr",
      h("td.tight.muted", time(event.time)),
      h("td.tight", h("code", event.type)),
      h("td.text", linked(fabric, event.text, event.places), event.who && h("span.tag", event.who)),
    ),
  );
  return card(
    "events",
    "Recent events",
    more && link({ fabric, events: true }, "Show more"),
    rows.length ? table([], rows) : nothing("None so far."),
  );
}
