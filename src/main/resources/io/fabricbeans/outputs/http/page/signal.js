// Both ends of a cable: their signal, their planes, their light by lane, and what they are.

import { h, update, withAttributes } from "./dom.js";
import { errorRate, UNKNOWN } from "./format.js";
import { badge, card, facts } from "./parts.js";

/** @import { Cable, End, Finding, Range } from "./api.js" */

/** @type {(end: End) => [string, string | false | undefined][]} */
const factsOf = ({ facts: end }) => [
  ["State", [end.state, end.rate].filter(Boolean).join(", ")],
  ["Location", end.location],
  ["Vendor", end.vendor],
  ["Part", end.partNumber],
  ["Serial", end.serialNumber],
  ["Raw BER", end.rawBer !== undefined && errorRate(end.rawBer)],
  ["Effective BER", end.effectiveBer !== undefined && errorRate(end.effectiveBer)],
  ["Symbol BER", end.symbolBer !== undefined && errorRate(end.symbolBer)],
  ["Temperature", end.temperatureCelsius !== undefined && `${end.temperatureCelsius} °C`],
];

/** @type {(end: End) => {way: string, lanes: number[], limits?: Range}[]} */
const lightOf = ({ facts: end, limits }) =>
  [
    { way: "Rx", lanes: end.rxPowerDbm ?? [], limits: limits?.rxPowerDbm },
    { way: "Tx", lanes: end.txPowerDbm ?? [], limits: limits?.txPowerDbm },
  ].filter(({ lanes }) => lanes.length);

/** @param {Range} [limits] */
const limitsOf = (limits) =>
  limits ? `limits ${limits.low} to ${limits.high}` : "no limits known";

/** @param {Cable} cable */
export function signalCard({ ends, findings, noSignal }) {
  const copy = withAttributes(h("button", "Copy for a ticket"), {
    "data-copy": ticket(ends, findings),
  });
  const sides = ends.map((end) =>
    h(
      "div",
      h("h3", end.facts.port),
      facts(factsOf(end)),
      end.planes.length > 0 &&
        h(
          "div.planes",
          end.planes.map(({ status, text }) => badge(status, text)),
        ),
      lightOf(end).map(lanes),
    ),
  );
  return card("signal", "Cable", copy, h("div.ends", sides), noSignal && h("p.notes", noSignal));
}

/** @param {ReturnType<typeof lightOf>[0]} light */
function lanes({ way, lanes: all, limits }) {
  const cells = all.map((dbm, lane) => {
    const bad = limits && (dbm < limits.low || dbm > limits.high);
    return h(
      "div",
      h("span.muted", `lane ${lane}`),
      bad ? badge("WARNING", dbm.toFixed(2)) : h("span", dbm.toFixed(2)),
      limits && withAttributes(h("meter"), { min: limits.low, max: limits.high, value: dbm }),
    );
  });
  return h("div.light", h("p.muted", `${way} light in dBm, ${limitsOf(limits)}`), h("div", cells));
}

/** @type {(ends: End[], findings: Finding[]) => string} */
function ticket(ends, findings) {
  return [
    `Cable ${ends.map((end) => end.facts.port).join(" <-> ")}`,
    ...findings.map(({ status, text }) => `${status}: ${text}`),
    ...ends.flatMap((end) => [
      end.facts.port,
      ...factsOf(end)
        .filter(([, value]) => value)
        .map(([name, value]) => `  ${name}: ${value}`),
      ...end.planes.map(({ text }) => `  ${text}`),
      ...lightOf(end).map(
        (light) => `  ${light.way} dBm: ${light.lanes.join(", ")} (${limitsOf(light.limits)})`,
      ),
      `  Errors: ${
        end.facts.errors
          ? Object.entries(end.facts.errors)
              .map((each) => each.join(" "))
              .join(", ") || "none"
          : UNKNOWN
      }`,
    ]),
  ].join("\n");
}

// The newer clipboard interface is offered only over HTTPS and on localhost.
addEventListener("click", ({ target }) => {
  const text = target instanceof HTMLElement && target.dataset.copy;
  if (!text) return;
  /** @param {ClipboardEvent} event */
  const write = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", write);
  update(target, document.execCommand("copy") ? "Copied" : "The browser refused to copy");
  removeEventListener("copy", write);
});
