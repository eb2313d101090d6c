// What the map shows of some cables: their health, their load or their signal.

import { count, errorRate } from "./format.js";
import { SIGNS, severity } from "./parts.js";

/** @import { Cables, Mark } from "./api.js" */

/** @typedef {"health" | "load" | "signal"} Mode */

/** Each class of line, with the figure at which it starts. */
export const SCALES = {
  load: { light: 0, moderate: 25, busy: 50, full: 80 },
  signal: { light: 0, moderate: 1e-8, busy: 1e-6, full: 1e-5 },
};

/** @param {Mark} mark */
export const signed = (mark) => `${SIGNS[mark.status]} ${mark.word}`;

/** @param {Cables} cables */
export const faulty = (cables) => Boolean(cables.mark || cables.missing);

/** @type {(value: number, mode: Mode) => string} */
export const figureText = (value, mode) =>
  mode === "signal" ? errorRate(value) : `${Math.round(value)}%`;

/** Whether their fault is what to show, and not their figure. @type {(cables: Cables, mode: Mode) => boolean} */
const byFault = ({ mark }, mode) => mode === "health" || (mode === "signal" && Boolean(mark));

/** @type {(cables: Cables, mode: Mode) => string[]} */
export function classesOf(cables, mode) {
  const { missing, mark, figure } = cables;
  if (mode === "health" || byFault(cables, mode))
    return [mark?.status ?? "", missing ? "missing" : ""];
  if (!figure) return [missing === cables.count ? "missing" : "unread"];
  return [Object.entries(SCALES[mode]).findLast(([, from]) => figure.value >= from)?.[0] ?? ""];
}

/** @type {(cables: Cables, mode: Mode) => string} */
export function labelOf(cables, mode) {
  const { missing, mark, figure } = cables;
  if (byFault(cables, mode)) return mark ? signed(mark) : missing ? "missing" : "";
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
  count(all, noun) + (missing ? `, ${missing} missing` : ""),
  mark ? signed(mark) : "",
  figure
    ? `${mode === "signal" ? "raw BER up to" : "busiest at"} ${figureText(figure.value, mode)}`
    : "",
];

/** @type {(first?: Mark, second?: Mark) => Mark | undefined} */
export const worse = (first, second) =>
  severity(second?.status) > severity(first?.status) ? second : first;

/** @type {(all: Cables[]) => Cables} */
export const together = (all) =>
  all.reduce(
    (sum, each) => ({
      count: sum.count + each.count,
      missing: sum.missing + each.missing,
      mark: worse(sum.mark, each.mark),
      figure: (each.figure?.value ?? -1) > (sum.figure?.value ?? -1) ? each.figure : sum.figure,
      port: 0,
    }),
    { count: 0, missing: 0, port: 0 },
  );
