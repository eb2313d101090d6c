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

/** @param {Fabric | Daemon} judged */
const statusOf = ({ checks }) => worst(checks.map((check) => check.status));

/** @param {Contact} contact */
export function showHeader({ daemon, answeredAt, fabric, failure, loggedOut }) {
  const silence = performance.now() - answeredAt;
  const fabrics = daemon?.fabrics ?? [];
  update(
    byId("fabrics"),
    fabrics.map((each) => tab(each, each === fabric, Boolean(failure))),
  );

  const file = fabric?.file;
  const age = file ? undefined : fabric?.millisSincePoll;
  update(
    byId("age"),
    fabric?.simulated && h("span.simulated", "Simulated data"),
    typeof age === "number" && h("span", `Polled ${span(age + silence)} ago`),
  );

  const doubt = fabric?.counts && fabric.doubt;
  const last = daemon ? ` What you see is from ${span(silence)} ago.` : "";
  const logIn = withAttributes(h("button", "Log in again"), { id: "log-in" });
  const alarm = loggedOut
    ? [h("strong", "✕ Your login is no longer valid."), `${last} `, logIn]
    : failure
      ? [h("strong", "✕ The daemon is not answering."), `${last} Still trying (${failure}).`]
      : doubt && [h("strong", "✕ This is not the fabric as it is now:"), ` ${doubt}.`];
  update(
    byId("alarm"),
    file &&
      h(
        "p.saved",
        h("strong", `Saved fabric: ${file.name}, of ${new Date(file.date).toLocaleString("sv")}.`),
        ` Nothing here is live. ${file.notes.map((note) => `${note}.`).join(" ")}`,
      ),
    alarm && h("p", alarm),
  );
  document.body.classList.toggle("unanswered", Boolean(failure));
  document.body.classList.toggle("stale", Boolean(doubt));

  const status = daemon ? worst([daemon, ...fabrics].map(statusOf)) : "UNKNOWN";
  document.title = `${failure ? `✕ ${loggedOut ? "LOG IN" : "NO ANSWER"}` : `${SIGNS[status]} ${status}`} · ${file ? `${file.name} · ` : ""}fabricbeans`;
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
