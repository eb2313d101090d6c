// The small pieces that the views share.
import { h, keyed, withAttributes } from "./dom.js";
import { href } from "./route.js";

/** @import { Fragment, Place, Status } from "./api.js" */
/** @import { Content } from "./dom.js" */

/** From best to worst. Each state has a shape, so that none rests on colour alone. */
export const SIGNS = { OK: "✓", UNKNOWN: "?", WARNING: "▲", CRITICAL: "✕" };

/** @param {Status} [status] */
export const severity = (status = "OK") => Object.keys(SIGNS).indexOf(status);

/** @param {Status[]} statuses */
export const worst = (statuses) =>
  statuses.reduce((first, second) => (severity(second) > severity(first) ? second : first), "OK");

/** @type {(status: Status, text?: string) => HTMLElement} */
export const badge = (status, text = status) =>
  h(`span.badge.${status}`, `${SIGNS[status]} ${text}`);

/** @type {(route: Parameters<typeof href>[0], ...content: Content[]) => HTMLElement} */
export const link = (route, ...content) =>
  withAttributes(h("a", ...content), { href: href(route) });

/** @type {(fabric: string, place: Place, text?: string) => HTMLElement} */
export const placeLink = (fabric, place, text = place.label) =>
  link({ fabric, node: place.guid, port: place.port }, text);

/** @type {(fabric: string, places: Place[]) => HTMLElement[]} */
export const placeLinks = (fabric, places) =>
  places.map((place) => withAttributes(placeLink(fabric, place), { class: "place" }));

/** A line in which each name is a link. @type {(fabric: string, line: Fragment[]) => (HTMLElement | string)[]} */
export const linked = (fabric, line) =>
  line.map(({ text, place, hosts }) =>
    place ? placeLink(fabric, place, text) : hosts ? link({ fabric, search: text }, text) : text,
  );

/** @type {(name: string, title: Content, aside: Content, ...body: Content[]) => HTMLElement} */
export const card = (name, title, aside, ...body) =>
  keyed(
    name,
    h(`section.card.${name}`, h("div.card-head", h("h2", title), h("span.muted", aside)), ...body),
  );

/**
 * A form whose fields become part of the address.
 * @param {Record<string, string>} values those in the address now
 * @param {Content[]} content
 */
export const form = (values, ...content) =>
  keyed(JSON.stringify(values), h("form.fields", ...content));

/** @type {(name: string, label: string, value: string, placeholder: string) => HTMLElement} */
export const field = (name, label, value, placeholder) =>
  h("label", label, withAttributes(h("input"), { name, value, placeholder, spellcheck: "false" }));

/** A cell that a narrow screen shows under its heading. @type {(heading: string, cell: HTMLElement) => HTMLElement} */
export const headed = (heading, cell) => withAttributes(cell, { "data-heading": heading });

/** @param {Content} text */
export const nothing = (text) => h("p.nothing", text);

/** Good news, which the style sheet takes back while the daemon does not answer. @param {string} text */
export const reassurance = (text) =>
  nothing([
    h("span.if-answered", text),
    h("span.if-unanswered", "Not known, because this page is stale."),
  ]);

/**
 * @param {string[]} headings each may end in ".number", to be set flush right
 * @param {HTMLElement[]} rows
 */
export function table(headings, rows) {
  const cells = headings.map((heading) =>
    heading.endsWith(".number") ? h("th.number", heading.replace(".number", "")) : h("th", heading),
  );
  return h(
    "div.scroll",
    h("table", cells.length > 0 && h("thead", h("tr", cells)), h("tbody", rows)),
  );
}

/** @param {[string, Content][]} pairs those without a value are left out */
export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs
      .filter(([, value]) => value)
      .map(([name, value]) => keyed(name, h("div", h("dt", name), h("dd", value)))),
  );
