// Names that fit the room that the map has for them, and still tell the switches apart.

/** @import { Switch } from "./api.js" */

/** As map-style.js sets them. */
export const FONTS = { rows: "600 11.5px", packed: "11px", plain: "12px", line: "700 11.5px" };

const FAMILY = getComputedStyle(document.body).fontFamily;
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @type {(text: string, font: string) => number} */
export function widthOf(text, font) {
  ruler.font = `${font} ${FAMILY}`;
  return Math.ceil(ruler.measureText(text).width);
}

/**
 * Cuts the middle out, since names differ mostly at their ends.
 * @type {(text: string, fits: (text: string) => boolean) => string}
 */
export function cut(text, fits) {
  let shorter = text;
  for (let kept = text.length - 1; !fits(shorter) && kept > 1; kept--) {
    shorter = `${text.slice(0, kept / 2)}…${text.slice(-Math.ceil(kept / 2))}`;
  }
  return shorter;
}

/**
 * The name of each switch within a width, and if `wrap` says so on up to two lines.
 * @type {(switches: Switch[], font: string, width: number, wrap: boolean) => string[]}
 */
export function fitNames(switches, font, width, wrap) {
  /** @param {string} text */
  const inLines = (text) =>
    [[text], ...(wrap ? halves(text) : [])].find((lines) =>
      lines.every((line) => widthOf(line, font) <= width),
    );
  /** @param {string} text */
  const fits = (text) => Boolean(inLines(text));
  const names = switches.map(({ name }) => name);
  const labels = withoutCommonWords(names, fits).map((name) => cut(name, fits));
  const alike = Map.groupBy(labels, (label) => label);
  return labels
    .map((label, at) =>
      alike.get(label)?.length === 1 ? label : cut(`${label} ${switches[at].guid.slice(-6)}`, fits),
    )
    .map((label) => inLines(label)?.join("\n") ?? label);
}

/** The ways to break a text after a space or a sign, the most even first. @param {string} text */
const halves = (text) =>
  [...text.matchAll(/[^\p{L}\d(]+(?=.)/gu)]
    .map((gap) => gap.index + gap[0].length)
    .sort((a, b) => Math.abs(a - text.length / 2) - Math.abs(b - text.length / 2))
    .map((at) => [text.slice(0, at).trim(), text.slice(at)]);

/**
 * Leaves words out of each name until it fits, first those that the most switches share. A word
 * stays where two switches would look alike without it.
 * @type {(names: string[], fits: (text: string) => boolean) => string[]}
 */
function withoutCommonWords(names, fits) {
  const labels = [...names];
  const taken = new Set(labels);
  // Words have the even places, and what stands between them the odd ones.
  const parts = names.map((name) => name.split(/([^\p{L}\d]+)/u));
  const words = parts.flatMap((own, name) =>
    own.flatMap((word, at) => (word && at % 2 === 0 ? [{ word, name, at }] : [])),
  );
  const shared = [...Map.groupBy(words, ({ word }) => word).values()]
    .filter((uses) => uses.length > 1)
    .sort((a, b) => b.length - a.length);
  const fitting = labels.map(fits);
  for (const { name, at } of shared.flat()) {
    if (fitting[name]) continue;
    const fewer = parts[name].map((part, n) => (n === at ? "…" : Math.abs(n - at) > 1 ? part : ""));
    const label = fewer.join("").replace(/…+/g, "…");
    if (!taken.has(label)) {
      taken.add(label);
      [parts[name], labels[name], fitting[name]] = [fewer, label, fits(label)];
    }
  }
  return labels;
}

/**
 * What the names start with, up to a whole word or number, or "" if they have little in common.
 * @param {string[]} names
 */
export function stem(names) {
  const all = names.map((name) => name.split(/(\d+|[^\p{L}\d]+)/u));
  const differs = all[0].findIndex((word, at) => all.some((words) => words[at] !== word));
  const shared = all[0].slice(0, differs < 0 ? undefined : differs).join("");
  return shared.length < 2 ? "" : differs < 0 ? shared : `${shared}*`;
}
