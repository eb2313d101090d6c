// Builds and updates elements. A string only ever becomes a text node, so no name can be markup.
//
// No library does the updates. Idiomorph 0.8 and morphdom 2.7 both run under the page's policy, but
// both end the reader's selection in a text whose figure changes, as those of findings do at every
// poll. morphdom also drops the focus of a row that changes its rank. And neither could be had as
// a webjar, which is how the build gets the other libraries.

/** @typedef {Node | string | number | false | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Content */

/** @param {Content[]} content */
function nodes(content) {
  return content
    .flat(2)
    .filter((item) => item !== false && item !== undefined)
    .map((item) => (item instanceof Node ? item : new Text(String(item))));
}

/**
 * @param {string} selector a tag and its classes, as in "td.number"
 * @param {Content[]} content
 */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  element.append(...nodes(content));
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string | number>} attributes
 */
export function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(key: string | number, element: HTMLElement) => HTMLElement} */
export const keyed = (key, element) => withAttributes(element, { "data-key": key });

/** What makes a node the same one in the next update. @param {Node} node */
const identity = (node) =>
  node instanceof HTMLElement ? `${node.tagName} ${node.dataset.key ?? ""}` : "text";

/**
 * Changes only what differs, so that an update keeps the reader's selection, focus and scrolling.
 * An element with a key stays itself when others come or go before it.
 * @param {Node} parent
 * @param {Content[]} content
 */
export function update(parent, ...content) {
  const wanted = nodes(content);
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of [...parent.childNodes].reverse()) {
    if (!spare.get(identity(child))?.push(child)) spare.set(identity(child), [child]);
  }
  const kept = wanted.map((next) => morph(spare.get(identity(next))?.pop(), next));
  for (const left of spare.values()) left.forEach((child) => child.remove());
  kept.forEach((node, index) => {
    // Moving a node ends a selection or focus within it, so those in its way move instead.
    while (parent.childNodes[index] !== node && node.parentNode === parent && inUse(node)) {
      parent.appendChild(parent.childNodes[index]);
    }
    const present = parent.childNodes[index];
    if (present !== node) parent.insertBefore(node, present ?? null);
  });
}

/** @param {Node} node */
const inUse = (node) =>
  node.contains(document.activeElement) || node.contains(getSelection()?.anchorNode ?? null);

/** @type {(present: Node | undefined, next: Node) => Node} */
function morph(present, next) {
  if (present instanceof Text && next instanceof Text) {
    reword(present, next.data);
  } else if (present instanceof HTMLElement && next instanceof HTMLElement) {
    // What a library has drawn, and what the reader has opened, is theirs.
    if ("own" in present.dataset) return present;
    for (const { name } of [...present.attributes]) {
      if (name !== "open" && !next.hasAttribute(name)) present.removeAttribute(name);
    }
    for (const { name, value } of next.attributes) {
      if (present.getAttribute(name) !== value) present.setAttribute(name, value);
    }
    update(present, [...next.childNodes]);
  }
  return present ?? next;
}

/** Replaces just the middle, so that a selection around it stays. @type {(node: Text, text: string) => void} */
function reword(node, text) {
  const old = node.data;
  const most = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === text[start]) start++;
  while (end < most - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  if (old !== text) {
    node.replaceData(start, old.length - start - end, text.slice(start, text.length - end));
  }
}
