// The nodes that match a search.
import { h } from "./dom.js";
import { count, UNKNOWN } from "./format.js";
import { badge, card, link, nothing, table } from "./parts.js";

/** @import { Matches } from "./api.js" */

/**
 * @param {string} text
 * @param {Matches} found
 */
export function searchView(text, { matches, total }) {
  const rows = matches.map(({ fabric, node }) =>
    h(
      "tr",
      h(
        "td.text",
        link({ fabric, node: node.guid }, node.name),
        " ",
        !node.reachable && badge("CRITICAL", "unreachable"),
      ),
      h("td", node.kind),
      h("td", h("code", node.guid)),
      h("td", node.lids.join(", ") || UNKNOWN),
      h("td", fabric),
    ),
  );
  return card(
    "matches",
    `Search for “${text}”`,
    (total > rows.length ? `the first ${rows.length} of ` : "") + count(total, "node"),
    rows.length
      ? table(["Name", "Kind", "GUID", "LID", "Fabric"], rows)
      : nothing("No node has this in its name, description or GUID, or as its LID."),
  );
}
