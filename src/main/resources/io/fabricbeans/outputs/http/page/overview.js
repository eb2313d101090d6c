// The first view: what the checks say about a fabric, or why there is no fabric.
import { h } from "./dom.js";
import { findingsCard } from "./findings.js";
import { count, number, time, UNKNOWN } from "./format.js";
import { badge, card, nothing, table } from "./parts.js";

/** @import { Check, Counts, Daemon, Fabric, Silence } from "./api.js" */

/**
 * @param {Daemon} daemon
 * @param {Fabric} fabric
 */
export function overview(daemon, fabric) {
  const checks = [...fabric.checks, ...daemon.checks];
  const through = fabric.attachment ? ` through ${fabric.attachment}` : "";
  return [
    h(
      "div.title",
      h("h1", fabric.name),
      h("span.muted", fabric.technology + through),
      fabric.counts && counts(fabric.counts),
    ),
    h("div.checks", checks.map(tile)),
    findingsCard(
      fabric.name,
      checks.filter((check) => check.name !== "audit"),
    ),
    fabric.silences.length > 0 && silences(fabric.silences),
  ];
}

/** What was built wrong is no news, so it stands apart from the faults. @param {Fabric} fabric */
export function auditCard({ name, checks }) {
  const audit = checks.filter((check) => check.name === "audit");
  const notes = audit.flatMap((check) => [`Audit: ${check.summary}`, ...check.notes]);
  return findingsCard(name, audit, {
    name: "audit",
    title: "Was it built right?",
    none: "Nothing found.",
    notes: notes.map((note) => `${note}.`),
  });
}

/** @param {Daemon} daemon */
export function noFabric(daemon) {
  const ports = daemon.localPorts.map((port) =>
    h(
      "tr",
      h("td.tight", h("code", port.name)),
      h("td.tight", port.technology),
      h("td.tight", port.state ?? UNKNOWN),
      h("td.text", port.skipped),
    ),
  );
  return [
    h(
      "div.title",
      h("h1", daemon.starting ? "Looking for fabrics…" : "No fabric is being watched"),
    ),
    h("div.checks", daemon.checks.map(tile)),
    findingsCard("", daemon.checks),
    card(
      "local",
      "Ports of this host",
      "",
      ports.length
        ? table(["Port", "Technology", "State", "Why it is skipped"], ports)
        : nothing("None found."),
    ),
  ];
}

/** @param {Check} check */
function tile(check) {
  return h(
    `div.check.${check.status}`,
    h("div", h("h2", check.name), badge(check.status)),
    h("p", check.summary, check.silenced > 0 && `, ${check.silenced} silenced`),
  );
}

/** @param {Counts} counts */
function counts({ switches, adapters, links, hostsUp, hostsPartial, hostsDown }) {
  return h(
    "div.counts",
    h("span", count(switches, "switch")),
    h("span", count(adapters, "adapter")),
    h("span", count(links, "link")),
    h("span", `${count(hostsUp, "host")} up`),
    hostsPartial > 0 && badge("WARNING", `${number(hostsPartial)} partly up`),
    hostsDown > 0 && badge("WARNING", `${number(hostsDown)} down`),
  );
}

/** @param {Silence[]} all */
function silences(all) {
  const rows = all.map((silence) =>
    h(
      "tr",
      h("td.text", silence.target),
      h("td.text", silence.reason, h("span.tag", silence.who)),
      h("td.tight.muted.number", `until ${time(silence.until)}`),
    ),
  );
  return card("silences", "Silences", all.length, table([], rows));
}
