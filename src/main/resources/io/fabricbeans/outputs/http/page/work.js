// The work list: every cable or part that somebody should touch, worst first.

import { readWork } from "./api.js";
import { h, keyed } from "./dom.js";
import { count, time } from "./format.js";
import { badge, card, linked, nothing, reassurance, table } from "./parts.js";

/** @import { Fabric, Spot, Work, WorkRow } from "./api.js" */
/** @import { Content } from "./dom.js" */

/** The list takes 30 days of history to make, so it is not made anew at every refresh. */
const KEPT_MILLIS = 30_000;

/** @type {{basis: string, readAt: number, work: Work} | undefined} */
let last;

/** Reads the list again when a finding has come or gone, or when it is old. @param {Fabric} fabric */
async function currentWork({ name, doubt, checks }) {
  const states = checks.map(({ status, findings }) => [
    status,
    findings.map(({ key }) => key).sort(),
  ]);
  const basis = JSON.stringify([name, doubt, states]);
  if (last?.basis !== basis || performance.now() - last.readAt > KEPT_MILLIS) {
    last = { basis, readAt: performance.now(), work: await readWork(name) };
  }
  return last.work;
}

/** @param {Fabric} fabric */
export async function workCard(fabric) {
  const { rows, total, notes, problem } = await currentWork(fabric);
  const none = problem
    ? nothing(`No work can be listed: ${problem}.`)
    : notes.length
      ? nothing("Nothing is listed, but the list may lack something.")
      : reassurance("No cable or part needs work.");
  return card(
    "work",
    "Work list",
    total > 0 && (total > rows.length ? `the worst ${rows.length} of ` : "") + count(total, "item"),
    rows.length
      ? table(
          [],
          rows.map((each) => row(fabric.name, each)),
        )
      : none,
    notes.length > 0 &&
      h(
        "ul.notes",
        notes.map((note) => h("li", note)),
      ),
  );
}

/** @type {(fabric: string, row: WorkRow) => HTMLElement} */
function row(fabric, { item, target, ends, evidence, ifPulled }) {
  /** @type {(spot: Spot, index: number) => Content} */
  const where = (spot, index) => [...linked(fabric, ends[index]), whereabouts(spot)];
  /** @type {[string, Content][]} */
  const lines = [
    ["Do", item.action],
    [item.peer ? "From" : "Where", where(item.end, 0)],
    ["To", item.peer && where(item.peer, 1)],
    ["Evidence", evidence.map((line) => h("div", linked(fabric, line)))],
    ["If pulled", linked(fabric, ifPulled)],
  ];
  return keyed(
    `${item.target} ${item.action}`,
    h(
      "tr",
      h("td.tight.muted.number", `${item.rank}.`),
      h("td.tight", item.status === "PAST" ? h("span.badge.PAST", "PAST") : badge(item.status)),
      h(
        "td.text",
        h("strong", `${item.item} `, linked(fabric, target)),
        item.silenced && h("span.tag", "silenced"),
        h(
          "dl",
          lines
            .filter(([, value]) => value)
            .map(([name, value]) => [h("dt", name), h("dd", value)]),
        ),
      ),
      h("td.tight.muted.number", item.since && `since ${time(item.since)}`),
    ),
  );
}

/** What helps to find the part, as far as it is known. @param {Spot} spot */
function whereabouts({ rack, height, label, type, partNumber, lengthMeters, serialNumber }) {
  return [
    [rack && !/^rack/i.test(rack) && "rack", rack, height && `U${height}`],
    [label],
    [type, partNumber],
    [lengthMeters && `${lengthMeters} m`],
    [serialNumber && `S/N ${serialNumber}`],
  ]
    .map((words) => words.filter(Boolean).join(" "))
    .map((fact) => fact && `, ${fact}`)
    .join("");
}
