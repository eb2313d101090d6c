// Builds and updates elements. A string only ever becomes a text node, so no name can be markup.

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

/**
 * Changes only what differs, so that an update keeps the reader's selection, focus and scrolling.
 * @param {Node} parent
 * @param {Content[]} content
 */
export function update(parent, ...content) {
  const wanted = nodes(content);
  wanted.forEach((next, index) => {
    const present = parent.childNodes[index];
    if (!present) {
      parent.appendChild(next);
    } else if (next instanceof Element && present.cloneNode().isEqualNode(next.cloneNode())) {
      update(present, [...next.childNodes]);
    } else if (!present.isEqualNode(next)) {
      present.replaceWith(next);
    }
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}
