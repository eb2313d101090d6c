// The nodes that match a search.
import { h } from "./dom.js";
import { count, UNKNOWN } from "./format.js";
import { badge, card, link, nothing, placeLinks, table } from "./parts.js";

/** @import { Matches } from "./api.js" */

/**
 * @param {string} text
 * @param {Matches} found
 */
export function searchView(text, { matches, total }) {
  const rows = matches.map(({ fabric, node, ports }) =>
    h(
      "tr",
      h(
        "td.text",
        link({ fabric, node: node.guid }, node.name),
        " ",
        !node.reachable && badge("CRITICAL", "unreachable"),
        placeLinks(fabric, ports),
      ),
      h("td", node.kind),
      h("td", node.hardware && h("code", node.guid)),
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
      : nothing(
          "No node or cable has this in its name, description, GUID or serial number, or as its LID.",
        ),
  );
}
