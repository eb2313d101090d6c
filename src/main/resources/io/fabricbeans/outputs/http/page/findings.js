// The findings of some checks, worst first.

import { h, keyed } from "./dom.js";
import { count, time } from "./format.js";
import {
  badge,
  card,
  link,
  linked,
  nothing,
  placeLinks,
  reassurance,
  severity,
  table,
} from "./parts.js";

/** @import { Check, Finding } from "./api.js" */

/** The rest open on request, so that a bad day does not push the map far down the page. */
const MOST_IN_SIGHT = 25;

/**
 * @typedef {object} Options
 * @property {string} [name] of a card of its own
 * @property {string} [title]
 * @property {string} [none] what to say if there are no findings
 * @property {string[]} [notes]
 * @property {(finding: Finding) => boolean} [chosen] those that come first, and stand out
 */

/**
 * @param {string} fabric
 * @param {Check[]} checks
 * @param {Options} [options]
 */
export function findingsCard(fabric, checks, options = {}) {
  const { name = "findings", title = "Findings", notes = [], chosen = () => false } = options;
  /** @param {Finding[]} findings */
  const rowsOf = (findings) =>
    findings
      .sort(
        (a, b) =>
          Number(chosen(b)) - Number(chosen(a)) ||
          severity(b.status) - severity(a.status) ||
          b.adaptersLost - a.adaptersLost,
      )
      .map((finding) => row(finding.fabric ?? fabric, finding, chosen(finding)));
  const rows = rowsOf(checks.flatMap((check) => check.findings));
  const hidden = rowsOf(checks.flatMap((check) => check.hidden));
  const total = checks.reduce((sum, check) => sum + check.total, 0);
  const silenced = checks.reduce((sum, check) => sum + check.silenced, 0);
  const tally = [
    total > rows.length ? `the worst ${rows.length} of ${count(total, "finding")}` : total,
    silenced && `${silenced} silenced`,
  ];
  const further = rows.slice(MOST_IN_SIGHT);
  return card(
    name,
    title,
    tally.filter(Boolean).join(", "),
    rows.length ? table([], rows.slice(0, MOST_IN_SIGHT)) : noFindings(checks, options.none),
    folded("further", `Show ${count(further.length, "more finding")}`, further),
    folded("silenced", "What is silenced", hidden),
    notes.length > 0 &&
      h(
        "ul.notes",
        notes.map((note) => h("li", note)),
      ),
  );
}

/** @type {(fabric: string, finding: Finding, chosen: boolean) => HTMLElement} */
const row = (fabric, { key, check, status, line, places, advice, since }, chosen) =>
  keyed(
    key,
    h(
      chosen ? "tr.here" : "tr",
      h("td.tight", badge(status)),
      h("td.tight.muted", check === "node" ? check : link({ fabric, check }, check)),
      h("td.text", linked(fabric, line), placeLinks(fabric, places), h("div.advice", advice)),
      h("td.tight.muted.number", since && `since ${time(since)}`),
    ),
  );

/** @type {(key: string, summary: string, rows: HTMLElement[]) => HTMLElement | false} */
const folded = (key, summary, rows) =>
  rows.length > 0 && keyed(key, h("details", h("summary", summary), table([], rows)));

/** @param {Check[]} checks */
function noFindings(checks, none = "Nothing needs attention.") {
  const blind = checks.filter((check) => check.status === "UNKNOWN").map((check) => check.name);
  return blind.length
    ? nothing(`Not known, because these checks cannot judge: ${blind.join(", ")}.`)
    : reassurance(none);
}
