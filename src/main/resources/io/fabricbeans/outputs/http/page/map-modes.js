// What the map shows of some cables: their health, their load, their routes or their signal.

import { count, errorRate } from "./format.js";
import { SIGNS, severity } from "./parts.js";

/** @import { Cables, Mark } from "./api.js" */

/** @typedef {"health" | "load" | "routes" | "signal"} Mode */

/** @type {Mode[]} */
export const MODES = ["health", "load", "routes", "signal"];

/**
 * For the modes that show a figure, each class of line with the figure at which it starts.
 * @type {Partial<Record<Mode, Record<string, number>>>}
 */
export const SCALES = {
  load: { light: 0, moderate: 25, busy: 50, full: 80 },
  signal: { light: 0, moderate: 1e-8, busy: 1e-6, full: 1e-5 },
};

/** @param {Pick<Mark, "status" | "word">} mark */
export const signed = (mark) => `${SIGNS[mark.status]} ${mark.word}`;

/** The findings behind a mark, for a tip. @type {(mark?: Mark) => string[]} */
export const linesOf = (mark) => (mark ? [signed(mark), ...mark.lines] : []);

/** @param {Cables} cables */
const faulty = (cables) => Boolean(cables.mark || cables.missing.length);

/** @type {(value: number, mode: Mode) => string} */
export const figureText = (value, mode) =>
  mode === "signal" ? errorRate(value) : `${Math.round(value)}%`;

/** Whether their fault is what to show, and not their figure. @type {(cables: Cables, mode: Mode) => boolean} */
export const byFault = ({ mark }, mode) => !SCALES[mode] || (mode === "signal" && Boolean(mark));

/** @type {(cables: Cables, mode: Mode) => string[]} */
export function classesOf(cables, mode) {
  const { missing, mark, figure } = cables;
  if (byFault(cables, mode)) return [mark?.status ?? "", missing.length ? "missing" : ""];
  if (!figure) return [missing.length === cables.count ? "missing" : "unread"];
  return [
    Object.entries(SCALES[mode] ?? {}).findLast(([, from]) => figure.value >= from)?.[0] ?? "",
  ];
}

/** @type {(cables: Cables, mode: Mode) => string} */
export function labelOf(cables, mode) {
  const { missing, mark, figure } = cables;
  if (byFault(cables, mode)) return mark ? signed(mark) : missing.length ? "missing" : "";
  return figure ? figureText(figure.value, mode) : "";
}

/** The port to which a click leads, or 0 if none stands out. @type {(cables: Cables, mode: Mode) => number} */
export const portOf = (cables, mode) =>
  byFault(cables, mode) ? (faulty(cables) ? cables.port : 0) : (cables.figure?.port ?? 0);

/** How much they deserve a line and a label of their own. @type {(cables: Cables, mode: Mode) => number} */
export const weightOf = (cables, mode) =>
  byFault(cables, mode) ? Number(faulty(cables)) * 1000 : (cables.figure?.value ?? 0);

/** @type {(cables: Cables, noun: string, mode: Mode) => string[]} */
export const tipOf = ({ count: all, missing, mark, figure }, noun, mode) => [
  count(all, noun) + (missing.length ? `, ${missing.length} missing` : ""),
  ...linesOf(mark),
  figure
    ? `${mode === "signal" ? "raw BER up to" : "busiest at"} ${figureText(figure.value, mode)}`
    : "",
];

/** @type {(first?: Mark, second?: Mark) => Mark | undefined} */
export const worse = (first, second) =>
  severity(second?.status) > severity(first?.status) ? second : first;

/** @type {(all: Cables[]) => Cables} */
export const together = (all) => ({
  count: all.reduce((sum, each) => sum + each.count, 0),
  missing: all.flatMap((each) => each.missing),
  mark: all.map((each) => each.mark).reduce(worse, undefined),
  figure: all.flatMap((each) => each.figure ?? []).sort((a, b) => b.value - a.value)[0],
  port: 0,
});
