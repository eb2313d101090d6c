// Keeps the reader's place: how far each view was scrolled, and which link had the focus.

import { viewOf } from "./route.js";

/** @import { Route } from "./route.js" */

/** The cards about a cable, which are alike at both its ends. */
const OF_A_CABLE = ".cable, .signal, .history";

/** @type {Map<number, {scrolled?: number, focused?: string}>} by the entry of the browser's history */
const places = new Map();
/** @type {{entry: number, view: string} | undefined} */
let shown;

/** A selector that finds a link or a field again after its view was built anew. @param {Element} element */
function selectorOf(element) {
  const card = element.closest(".card[data-key], [id]");
  const attribute = ["href", "name", "id"].find((name) => element.hasAttribute(name));
  if (!card || !attribute) return undefined;
  /** @type {(each: Element, name: string) => string} */
  const having = (each, name) => `[${name}="${CSS.escape(each.getAttribute(name) ?? "")}"]`;
  const own = having(element, attribute);
  return card === element ? own : `${having(card, card.id ? "id" : "data-key")} ${own}`;
}

/** @param {{scrolled?: number, focused?: string}} place */
function note(place) {
  if (shown) places.set(shown.entry, { ...places.get(shown.entry), ...place });
}

addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target.closest("main")) note({ focused: selectorOf(target) });
});
history.scrollRestoration = "manual";

/**
 * A new view begins at its top, one that the reader returns to is as it was left, and a move to the
 * other end of a cable leaves the followed link where it is.
 * @param {Route} route
 * @param {() => Promise<void> | void} change puts the view in place, and may go on to draw
 */
export async function keepingThePlace(route, change) {
  note({ scrolled: scrollY });
  if (!history.state) history.replaceState(Math.random(), "");
  const followed = document.activeElement?.closest(OF_A_CABLE) && document.activeElement;
  const topBefore = followed?.getBoundingClientRect().top ?? 0;
  const leadsTo = () => document.activeElement?.getAttribute("href");
  const ledTo = leadsTo();
  const moved = shown !== undefined && shown.view !== viewOf(route);
  const place = places.get(history.state);
  shown = { entry: history.state, view: viewOf(route) };
  const drawn = change();
  if (!moved) return;
  if (!place && followed?.isConnected) {
    scrollBy(0, followed.getBoundingClientRect().top - topBefore);
    note({ focused: selectorOf(followed) });
    return;
  }
  // The new view may have taken over the followed link for one that leads elsewhere.
  if (leadsTo() !== ledTo) /** @type {HTMLElement} */ (document.activeElement).blur();
  scrollTo(0, place?.scrolled ?? 0);
  await drawn;
  if (!place || shown.view !== viewOf(route)) return;
  // The page has its full height only now.
  scrollTo(0, place.scrolled ?? 0);
  if (place.focused && !document.activeElement?.matches("#search")) {
    /** @type {HTMLElement | null} */ (document.querySelector(place.focused))?.focus({
      preventScroll: true,
    });
  }
}
