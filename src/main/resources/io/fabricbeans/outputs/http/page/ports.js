// A node's ports, as a front panel and as a table.
import { h, withAttributes } from "./dom.js";
import { bitRate, number, UNKNOWN } from "./format.js";
import { badge, card, headed, link, placeLink, SIGNS, table } from "./parts.js";

/** @import { NodePage, Port, Traffic } from "./api.js" */

const COUNTER_HEADINGS = [
  "Sending.number",
  "Receiving.number",
  "Errors in the last hour.number",
  "at the peer.number",
];

/** @param {number} [errors] */
const errorsCell = (errors) =>
  h(errors ? "td.number.rising" : "td.number", errors === undefined ? UNKNOWN : number(errors));

/** @param {Port} port */
export function stateOf({ state, physicalState }) {
  if (!state) return "Unreachable";
  return state === "Down" ? `Down, ${physicalState}` : state;
}

/** @param {Port} port */
export const rateOf = ({ rate, expected }) =>
  (rate ?? UNKNOWN) + (expected ? `, expected ${expected}` : "");

/**
 * @param {string} fabric
 * @param {Port} port
 */
export const peerOf = (fabric, { peer, linked }) =>
  peer ? [linked ? "" : "should be ", placeLink(fabric, peer)] : [UNKNOWN];

/** @param {Traffic} [traffic] */
export function trafficOf(traffic) {
  if (!traffic) return UNKNOWN;
  const { bytesPerSecond, percent } = traffic;
  return h(
    "span.traffic",
    bitRate(bytesPerSecond),
    percent !== undefined && [
      withAttributes(h("progress"), { max: 100, value: percent }),
      h("span.muted", `${percent}%`),
    ],
  );
}

/**
 * @param {string} fabric
 * @param {NodePage} page
 */
export function frontPanel(fabric, { node, ports, cable }) {
  const sockets = ports.map((port) => {
    const { number, mark, peer } = port;
    return withAttributes(
      link({ fabric, node: node.guid, port: number }, mark && SIGNS[mark.status], number),
      {
        class: mark?.status ?? (port.state === "Active" ? "OK" : "idle"),
        title: [stateOf(port), mark?.word, peer?.label].filter(Boolean).join(" · "),
        "aria-current": String(number === cable?.port),
      },
    );
  });
  const pairs = sockets.flatMap((_, at) => (at % 2 ? [] : h("div", sockets.slice(at, at + 2))));
  return h("div.panel", pairs);
}

/**
 * @param {string} fabric
 * @param {NodePage} page
 */
export function portsCard(fabric, { node, ports, cable, noCounters }) {
  const rows = ports.map((port) =>
    h(
      port.number === cable?.port ? "tr.chosen" : port.peer || port.rate ? "tr" : "tr.muted",
      h("td.tight", link({ fabric, node: node.guid, port: port.number }, `Port ${port.number}`)),
      h("td", stateOf(port), " ", port.mark && badge(port.mark.status, port.mark.word)),
      h("td", rateOf(port)),
      h("td.text", peerOf(fabric, port)),
      !noCounters && [
        headed("Sending", h("td.number", trafficOf(port.sent))),
        headed("Receiving", h("td.number", trafficOf(port.received))),
        headed("Errors here", errorsCell(port.errors)),
        headed("at the peer", errorsCell(port.peerErrors)),
      ],
    ),
  );
  const active = ports.filter((port) => port.state === "Active").length;
  return card(
    "ports",
    "Ports",
    node.reachable && `${active} of ${ports.length} active`,
    table(["Port", "State", "Rate", "Peer", ...(noCounters ? [] : COUNTER_HEADINGS)], rows),
    noCounters && h("p.notes", `No traffic or errors: ${noCounters}.`),
  );
}
