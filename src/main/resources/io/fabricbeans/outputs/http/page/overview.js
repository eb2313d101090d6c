// The overview: what the checks say about a fabric, or why there is no fabric.
import { NotFound } from "./api.js";
import { h, withAttributes } from "./dom.js";
import { findingsCard } from "./findings.js";
import { count, number, time, UNKNOWN } from "./format.js";
import { badge, card, link, nothing, table } from "./parts.js";

/** @import { Check, Counts, Daemon, Fabric, Silence } from "./api.js" */
/** @import { Content } from "./dom.js" */

/**
 * @param {Daemon} daemon
 * @param {Fabric} fabric
 */
export function overview(daemon, fabric) {
  const checks = [...fabric.checks, ...daemon.checks];
  return [
    heading(fabric, "overview"),
    tiles(fabric.name, checks),
    findingsCard(
      fabric.name,
      checks.filter((check) => check.name !== "audit"),
    ),
    fabric.silences.length > 0 && silences(fabric.silences),
  ];
}

/** The fabric's name and size, and the way to its other views. @type {(fabric: Fabric, current: string) => HTMLElement} */
export function heading({ name, technology, attachment, counts }, current) {
  /** @type {(view: string, label: string, route: object) => HTMLElement} */
  const tab = (view, label, route) =>
    withAttributes(link({ fabric: name, ...route }, label), {
      "aria-current": String(view === current),
    });
  return h(
    "div.title",
    h("h1", name),
    h("span.muted", technology + (attachment ? ` through ${attachment}` : "")),
    h(
      "nav.views",
      tab("overview", "Overview", {}),
      tab("work", "Work list", { work: true }),
      tab("events", "Events", { events: true }),
    ),
    counts && sizes(counts),
  );
}

/** One check, with its notes and only its own findings. @type {(daemon: Daemon, fabric: Fabric, name: string) => Content} */
export function checkView(daemon, fabric, name) {
  const checks = [...fabric.checks, ...daemon.checks];
  const check = checks.find((each) => each.name === name);
  if (!check) throw new NotFound(`${fabric.name} has no check called “${name}”.`);
  return [
    heading(fabric, "check"),
    tiles(fabric.name, checks, name),
    findingsCard(fabric.name, [check], {
      title: `Findings of the ${name} check`,
      none: "Nothing found.",
      notes: check.notes,
    }),
  ];
}

/** What was built wrong is no news, so it stands apart from the faults. @param {Fabric} fabric */
export function auditCard({ name, checks }) {
  const audit = checks.find((check) => check.name === "audit");
  return (
    audit &&
    findingsCard(name, [audit], {
      name: "audit",
      title: "Was it built right?",
      none: "Nothing found.",
      notes: audit.notes,
    })
  );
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
    tiles("", daemon.checks),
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

/** @type {(fabric: string, checks: Check[], current?: string) => HTMLElement} */
const tiles = (fabric, checks, current) =>
  h(
    "div.checks",
    checks.map(({ name, status, summary, silenced }) =>
      withAttributes(
        link(
          { fabric, check: name },
          h("div", h("h2", name), badge(status)),
          h("p", summary, silenced > 0 && `, ${silenced} silenced`),
        ),
        {
          class: `check ${status}`,

          "aria-current": String(name === current),
        },
      ),
    ),
  );

/** @param {Counts} counts */
function sizes({ switches, adapters, links, hostsUp, hostsPartial, hostsDown }) {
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
