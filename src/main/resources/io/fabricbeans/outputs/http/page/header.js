// What stands above every view: the fabrics, the age of the data, and the alarm if it is no good.
import { byId, h, update, withAttributes } from "./dom.js";
import { span } from "./format.js";
import { link, SIGNS, worst } from "./parts.js";

/** @import { Daemon, Fabric } from "./api.js" */

/**
 * @typedef {object} Contact
 * @property {Daemon} [daemon] the last answer
 * @property {number} answeredAt when it came, by performance.now(), which nobody can set
 * @property {Fabric} [fabric] the one on show
 * @property {string} [failure] why the last request brought nothing
 * @property {boolean} [loggedOut] whether that was the login
 */

const LONGEST_SILENCE_MILLIS = 15_000;

/** @param {Fabric | Daemon} judged */
const statusOf = ({ checks }) => worst(checks.map((check) => check.status));

/** @param {Contact} contact */
export function showHeader({ daemon, answeredAt, fabric, failure, loggedOut }) {
  const silence = performance.now() - answeredAt;
  // A phone that wakes up has old data long before its request fails. A hidden tab asks seldom.
  const unanswered = Boolean(failure) || (silence > LONGEST_SILENCE_MILLIS && !document.hidden);
  const fabrics = daemon?.fabrics ?? [];
  update(
    byId("fabrics"),
    fabrics.map((each) => tab(each, each === fabric, unanswered)),
  );

  const file = fabric?.file;
  const age = file ? undefined : fabric?.millisSincePoll;
  update(
    byId("age"),
    fabric?.simulated && h("span.label", "Simulated data"),
    file && h("span.label", "From a file"),
    typeof age === "number" && h("span.polled", `Polled ${span(age + silence)} ago`),
  );
  update(byId("saved"), fabric && savedNotice(fabric));

  const doubt = fabric?.counts && fabric.doubt;
  const last = daemon ? ` This page is stale: it is from ${span(silence)} ago.` : "";
  const logIn = withAttributes(h("button", "Log in again"), { id: "log-in" });
  const alarm = loggedOut
    ? [h("strong", "✕ Your login is no longer valid."), `${last} `, logIn]
    : unanswered
      ? [
          h("strong", "✕ The daemon is not answering."),
          `${last} Still trying${failure ? ` (${failure})` : ""}.`,
        ]
      : doubt && [h("strong", "✕ This is not the fabric as it is now:"), ` ${doubt}.`];
  update(byId("alarm"), alarm && h("p", alarm));
  document.body.classList.toggle("unanswered", unanswered);
  document.body.classList.toggle("stale", Boolean(doubt));

  const status = daemon ? worst([daemon, ...fabrics].map(statusOf)) : "UNKNOWN";
  document.title = `${unanswered ? `✕ ${loggedOut ? "LOG IN" : "NO ANSWER"}` : `${SIGNS[status]} ${status}`} · ${file ? `${file.name} · ` : ""}fabricbeans`;
}

/** What the file is, if the fabric was read from one. @param {Fabric} fabric */
function savedNotice({ name, file, checks }) {
  if (!file) return undefined;
  const tests = checks.filter((check) => file.tests.includes(check.name));
  return h(
    "p",
    h("strong", `Saved fabric: ${file.name}, of ${new Date(file.date).toLocaleString("sv")}.`),
    " Nothing here is live.",
    tests.length > 0 && [
      " A diagnosis saved it, with the results of its tests: ",
      ...tests.flatMap((test, index) => [
        index ? ", " : "",
        link({ fabric: name, check: test.name }, `${test.name} (${test.status})`),
      ]),
      ".",
    ],
    file.notes.map((note) => h("span.note", note)),
  );
}

/**
 * @param {Fabric} fabric
 * @param {boolean} current
 * @param {boolean} unanswered
 */
function tab(fabric, current, unanswered) {
  const status = unanswered ? "UNKNOWN" : statusOf(fabric);
  return withAttributes(
    link({ fabric: fabric.name }, h(`span.sign.${status}`, SIGNS[status]), fabric.name),
    {
      "data-key": fabric.name,
      "aria-current": String(current),
      title: status,
    },
  );
}
