// Figures and times as people read them.

/** Stands for a value that is not known, which must never look like 0. */
export const UNKNOWN = "–";

const GROUPED = new Intl.NumberFormat("en-US");

/** @param {number | string} value text if it may be past 2^53 */
export const number = (value) => GROUPED.format(BigInt(value));

/** @type {(amount: number, noun: string) => string} */
export const count = (amount, noun) =>
  `${number(amount)} ${noun}${amount === 1 ? "" : noun.endsWith("ch") ? "es" : "s"}`;

/** @param {number} bytesPerSecond */
export function bitRate(bytesPerSecond) {
  const bits = bytesPerSecond * 8;
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bits)) / 3));
  return `${(bits / 1000 ** power).toFixed(power ? 1 : 0)} ${["", "k", "M", "G"][power]}b/s`;
}

/** @param {number} rate */
export const errorRate = (rate) => (rate ? rate.toExponential(1) : "0");

/** Such as 1.2M. @param {number} value */
export const compact = (value) =>
  value
    .toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 3 })
    .replace("B", "G");

/** What follows a figure, where that is not the name of its units. @type {Record<string, string>} */
const SUFFIXES = { grade: " of 5", percent: "%" };

/** @type {(gauge: import("./api.js").Gauge) => [string, string]} */
export const gaugeFact = ({ label, value, units }) => [
  label,
  `${units === "errors/bit" ? errorRate(value) : Number(value.toPrecision(4))}${SUFFIXES[units] ?? ` ${units}`}`,
];

/** @param {number} millis */
export function span(millis) {
  const seconds = Math.max(0, Math.floor(millis / 1000));
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)} min`;
  return seconds < 172_800
    ? `${Math.floor(seconds / 3600)} h`
    : `${Math.floor(seconds / 86_400)} d`;
}

let today = "";

/** @param {string} now the daemon's time, since the browser's clock may be wrong */
export function setToday(now) {
  today = new Date(now).toDateString();
}

/**
 * In the reader's time zone, with the date unless it is today's.
 * @param {string} instant
 */
export function time(instant) {
  const then = new Date(instant);
  // Swedish writes both as ISO 8601 does.
  return then.toDateString() === today ? then.toLocaleTimeString("sv") : then.toLocaleString("sv");
}
