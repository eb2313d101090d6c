// A node's page: what it is, what is wrong with it, and its ports.
import { cableCard } from "./cable.js";
import { chartsCard } from "./charts.js";
import { h, keyed } from "./dom.js";
import { eventsCard } from "./events.js";
import { findingsCard } from "./findings.js";
import { count } from "./format.js";
import { badge, facts, link, placeLink } from "./parts.js";
import { frontPanel, portsCard } from "./ports.js";
import { signalCard } from "./signal.js";

/** @import { NodePage } from "./api.js" */

/** @type {(value: number, digits: number) => string} */
const hex = (value, digits) => `0x${value.toString(16).padStart(digits, "0")}`;

/** @param {NonNullable<NodePage["supplies"]>[0]} supply */
const supplyText = ({ number, present, outputGood, watts }) =>
  `${number}: ${!present ? "absent" : outputGood ? "good" : "▲ bad output"}${watts ? `, ${watts} W` : ""}`;

/**
 * @param {string} fabric
 * @param {NodePage} page
 * @param {import("./route.js").Route} route
 */
export function nodeView(fabric, page, route) {
  const { node, check, cable } = page;
  const chosen = page.ports.find((port) => port.number === cable?.port);
  /** @param {import("./api.js").Finding} finding */
  const isOfThePort = ({ line, places }) =>
    page.ports.length > 1 &&
    [...line.map((each) => each.place), ...places].some(
      (place) => place?.guid === node.guid && place.port === cable?.port,
    );
  return [
    h(
      "div.title",
      h("span.muted", link({ fabric }, fabric), " /"),
      h("h1", node.name),
      check.status === "OK" && check.silenced > 0
        ? h("span.tag", `${count(check.silenced, "finding")} silenced`)
        : badge(check.status),
      !node.reachable && badge("CRITICAL", node.hardware ? "unreachable" : "not yet seen"),
    ),
    (check.total > 0 || check.silenced > 0) &&
      findingsCard(fabric, [check], { chosen: isOfThePort }),
    keyed(
      "identity",
      h("section.card", identity(fabric, page), page.ports.length > 1 && frontPanel(fabric, page)),
    ),
    cable && chosen?.peer && signalCard(cable),
    cable && chartsCard(fabric, route),
    cable && chosen && cableCard(fabric, node, chosen, cable),
    portsCard(fabric, page),
    eventsCard(fabric, page.events, cable ? `${node.guid}:${cable.port}` : node.guid),
  ];
}

/**
 * @param {string} fabric
 * @param {NodePage} page
 */
function identity(fabric, { node, managers, siblings, device, fanRpm, supplies }) {
  const { hardware } = node;
  return facts([
    ["Kind", node.kind],
    ["GUID", hardware ? h("code", node.guid) : "not known until the adapter appears"],
    ["LID", node.lids.join(", ")],
    ["Host", node.host],
    ["Description", node.description !== node.name && node.description],
    ["System image GUID", hardware && h("code", hardware.systemImageGuid)],
    [
      "Vendor, device",
      hardware && h("code", `${hex(hardware.vendorId, 6)}, ${hex(hardware.deviceId, 4)}`),
    ],
    ["Subnet manager", managers.join(", ")],
    ["Location", device.location],
    ["Part", device.partNumber],
    ["Serial", device.serialNumber],
    ["Firmware", device.firmwareVersion],
    ["Temperature", device.temperatureCelsius !== undefined && `${device.temperatureCelsius} °C`],
    ["Fans", fanRpm?.length ? `${fanRpm.join(", ")} rpm` : ""],
    ["Power supplies", supplies?.map(supplyText).join("; ")],
    [
      "Other adapters of this host",
      siblings.length > 0 &&
        siblings.map((other, index) => [index ? ", " : "", placeLink(fabric, other)]),
    ],
  ]);
}
