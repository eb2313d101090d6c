// The findings of some checks, worst first.

import { h, keyed } from "./dom.js";
import { count, time } from "./format.js";
import { badge, card, nothing, placeLinks, severity, table } from "./parts.js";

/** @import { Check } from "./api.js" */

/** @type {(fabric: string, checks: Check[], which: "findings" | "hidden") => HTMLElement[]} */
const rowsOf = (fabric, checks, which) =>
  checks
    .flatMap((check) => check[which].map((finding) => ({ check, finding })))
    .sort((first, second) => severity(second.finding.status) - severity(first.finding.status))
    .map(({ check, finding }) =>
      keyed(
        `${check.name} ${finding.key}`,
        h(
          "tr",
          h("td.tight", badge(finding.status)),
          checks.length > 1 && h("td.tight.muted", check.name),
          h(
            "td.text",
            finding.text,
            placeLinks(fabric, finding.places),
            h("div.advice", finding.advice),
          ),
          h("td.tight.muted.number", finding.since && `since ${time(finding.since)}`),
        ),
      ),
    );

/**
 * @param {string} fabric
 * @param {Check[]} checks
 * @param {{name: string, title: string, none: string, notes: string[]}} [as] for a card of its own
 */
export function findingsCard(fabric, checks, as) {
  const rows = rowsOf(fabric, checks, "findings");
  const total = checks.reduce((sum, check) => sum + check.total, 0);
  const silenced = checks.reduce((sum, check) => sum + check.silenced, 0);
  const tally = [
    total > rows.length ? `the worst ${rows.length} of ${count(total, "finding")}` : total,
    silenced && `${silenced} silenced`,
  ];
  const blind = checks.some((check) => check.status === "UNKNOWN");
  const none = as?.none ?? "Nothing needs attention.";
  return card(
    as?.name ?? "findings",
    as?.title ?? "Findings",
    tally.filter(Boolean).join(", "),
    rows.length
      ? table([], rows)
      : nothing(blind ? "Not known: there is no fresh data to judge." : none),
    silenced > 0 &&
      h("details", h("summary", "What is silenced"), table([], rowsOf(fabric, checks, "hidden"))),
    as && h("p.notes", as.notes.join(" ")),
  );
}
