// Making and finding elements. Text is only ever added as text, never parsed as markup.

/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => Element} */
export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS(byId("board").namespaceURI, tag), attributes, children);

/** `toLocaleString` would first load the browser's tables, which takes as long as a check. @param {number} count */
const withCommas = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** "1 game", "2,500 games". @param {number} count @param {string} noun */
export const counted = (count, noun) => `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Whether a key, or a paste, is meant for a field or for the browser.
 * @param {Event & Partial<KeyboardEventInit>} event
 */
export const isKeyTaken = ({ target, altKey, ctrlKey, metaKey }) =>
  altKey ||
  ctrlKey ||
  metaKey ||
  (target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select"));
