// The findings of some checks, worst first.
import { h } from "./dom.js";
import { count, time } from "./format.js";
import { badge, card, linked, nothing, severity, table } from "./parts.js";

/** @import { Check } from "./api.js" */

/**
 * @param {string} fabric
 * @param {Check[]} checks
 */
export function findingsCard(fabric, checks) {
  const rows = checks
    .flatMap((check) => check.findings.map((finding) => ({ check, finding })))
    .sort((first, second) => severity(second.finding.status) - severity(first.finding.status))
    .map(({ check, finding }) =>
      h(
        "tr",
        h("td.tight", badge(finding.status)),
        checks.length > 1 && h("td.tight.muted", check.name),
        h("td.text", linked(fabric, finding.text, finding.places)),
        h("td.tight.muted.number", finding.since && `since ${time(finding.since)}`),
      ),
    );
  const total = checks.reduce((sum, check) => sum + check.total, 0);
  const silenced = checks.reduce((sum, check) => sum + check.silenced, 0);
  const tally = [
    total > rows.length ? `the worst ${rows.length} of ${count(total, "finding")}` : total,
    silenced && `${silenced} silenced`,
  ];
  const blind = checks.some((check) => check.status === "UNKNOWN");
  return card(
    "findings",
    "Findings",
    tally.filter(Boolean).join(", "),
    rows.length
      ? table([], rows)
      : nothing(blind ? "Not known: there is no fresh data to judge." : "Nothing needs attention."),
  );
}
