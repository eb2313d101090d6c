// What has happened, newest first.

import { h, keyed, withAttributes } from "./dom.js";
import { count, time } from "./format.js";
import { card, field, form, link, nothing, placeLinks, table } from "./parts.js";

/** @import { Events, FabricEvent } from "./api.js" */

/** @type {(fabric: string, events: FabricEvent[]) => HTMLElement} */
function list(fabric, events) {
  const rows = events.map(({ sequence, time: at, type, text, places }) =>
    keyed(
      sequence,
      h(
        "tr",
        h("td.tight.muted", time(at)),
        h("td.tight", h("code", type)),
        h("td.text", text, placeLinks(fabric, places)),
      ),
    ),
  );
  return rows.length ? table([], rows) : nothing("None so far.");
}

/**
 * @param {string} fabric
 * @param {FabricEvent[]} events
 * @param {string} [target] whose they are
 */
export const eventsCard = (fabric, events, target) =>
  card(
    "events",
    "Recent events",
    link({ fabric, events: true, target }, "Show more"),
    list(fabric, events),
  );

/**
 * @param {string} fabric
 * @param {{target: string, type: string, from: string, to: string}} filter
 * @param {Events} found
 */
export function eventsView(fabric, filter, { events, total, types, problem }) {
  const options = ["", ...types].map((value) =>
    withAttributes(h("option", value || "all but costs and check"), {
      value,
      ...(value === filter.type && { selected: "" }),
    }),
  );
  const all = count(Number(total), "event");
  return card(
    "events",
    "Events",
    events.length < Number(total)
      ? `the latest ${events.length} of ${all}: set “To” for more`
      : all,
    form(
      filter,
      field("target", "Node", filter.target, "leaf01, or leaf01:3"),
      h("label", "Type", withAttributes(h("select", options), { name: "type" })),
      field("from", "From", filter.from, "2h, or 02:00"),
      field("to", "To", filter.to, "now"),
      h("button", "Filter"),
    ),
    problem ? nothing(h("strong.rising", problem)) : list(fabric, events),
  );
}
