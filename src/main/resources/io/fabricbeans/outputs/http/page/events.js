// What has happened, newest first.

import { h, keyed, withAttributes } from "./dom.js";
import { count, time } from "./format.js";
import { card, field, form, link, nothing, placeLinks, table } from "./parts.js";

/** @import { Events, FabricEvent } from "./api.js" */

/** @type {(fabric: string, events: FabricEvent[], none: string) => HTMLElement} */
function list(fabric, events, none) {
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
  return rows.length ? table([], rows) : nothing(none);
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
    list(fabric, events, "No events are on record."),
  );

/** Says what was asked for, with the times as they were understood. @type {(filter: {target: string, type: string}, found: Events) => string} */
const noneFound = ({ target, type }, { from, to }) =>
  [
    "No events",
    type && `of the type ${type}`,
    target.trim() && `about ${target.trim()}`,
    from && `from ${time(from)}`,
    to && `until ${time(to)}`,
    "are on record.",
    !type && "The types costs and check are left out unless you choose them.",
  ]
    .filter(Boolean)
    .join(" ");

/**
 * @param {string} fabric
 * @param {{target: string, type: string, from: string, to: string}} filter
 * @param {Events} found
 */
export function eventsView(fabric, filter, found) {
  const { events, total, types, problem } = found;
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
      ? [
          `the latest ${events.length} of ${all}. `,
          link({ fabric, events: true, ...filter, to: events.at(-1)?.time }, "Older events"),
        ]
      : !problem && all,
    form(
      filter,
      field("target", "Node, port or cable", filter.target, "leaf01, or leaf01[3]"),
      h("label", "Type", withAttributes(h("select", options), { name: "type" })),
      field("from", "From", filter.from, "2h, or 02:00"),
      field("to", "To", filter.to, "now"),
      h("button", "Filter"),
    ),
    problem ? nothing(h("strong.rising", problem)) : list(fabric, events, noneFound(filter, found)),
  );
}
