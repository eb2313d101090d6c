// One port in full, with the counters of both ends of its cable.
import { h } from "./dom.js";
import { gaugeFact, number, time, UNKNOWN } from "./format.js";
import { badge, card, facts, headed, nothing, table } from "./parts.js";
import { peerOf, rateOf, stateOf, trafficOf } from "./ports.js";

/** @import { Cable, NodeFacts, Port, Reading } from "./api.js" */

const HEADINGS = [
  "Counter",
  "This port.number",
  "last hour.number",
  "Peer.number",
  "last hour.number",
  "Meaning",
];

/**
 * @param {string} fabric
 * @param {NodeFacts} node
 * @param {Port} port
 * @param {Cable} cable
 */
export function cableCard(fabric, node, port, cable) {
  const rows = cable.counters.map((row) =>
    h(
      "tr",
      h("td.tight", h("code", row.name)),
      cells("This port", row.near),
      cells("Peer", row.far),
      h("td.muted.meaning", row.description, row.kind === "DATA" && ", in bytes"),
    ),
  );
  return card(
    "cable",
    [`Port ${port.number} `, port.mark && badge(port.mark.status, port.mark.word)],
    cable.readAt && `counters read at ${time(cable.readAt)}`,
    facts([
      ["State", stateOf(port) + (cable.since ? ` since ${time(cable.since)}` : "")],
      ["Rate", rateOf(port)],
      ["Peer", peerOf(fabric, port)],
      ["Sending", trafficOf(port.sent)],
      ["Receiving", trafficOf(port.received)],
      // The cable's own card has these for both ends.
      ...cable.gauges.filter(({ units }) => !["errors/bit", "°C"].includes(units)).map(gaugeFact),
      ["Last went down for", cable.downReason],
      ["Flaps", number(cable.flaps)],
      ["Traps", cable.traps ? number(cable.traps) : UNKNOWN],
      ["Port GUID", cable.portGuid !== node.guid && cable.portGuid && h("code", cable.portGuid)],
    ]),
    rows.length ? table(HEADINGS, rows) : nothing("No counters have been read from this port."),
  );
}

/** @type {(end: string, reading?: Reading) => HTMLElement[]} */
function cells(end, reading) {
  if (!reading) return [headed(end, h("td.number.muted", UNKNOWN)), h("td")];
  const { total, lastHour = "0", saturated } = reading;
  return [
    headed(
      end,
      h(
        total === "0" ? "td.number.muted" : "td.number",
        saturated && [badge("WARNING", "stuck at its maximum"), " "],
        number(total),
      ),
    ),
    h("td.number.rising", lastHour !== "0" && `+${number(lastHour)}`),
  ];
}
