// Finding and making elements. Strings only ever become text nodes or attribute values.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
function find(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${type.name} #${id}`);
}

export const byId = (/** @type {string} */ id) => find(id, HTMLElement);
export const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);
export const textarea = (/** @type {string} */ id) => find(id, HTMLTextAreaElement);
export const fieldset = (/** @type {string} */ id) => find(id, HTMLFieldSetElement);
export const dialog = (/** @type {string} */ id) => find(id, HTMLDialogElement);
export const canvas = (/** @type {string} */ id) => find(id, HTMLCanvasElement);
export const layer = (/** @type {string} */ id) => find(id, SVGElement);

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = assign(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes = {}, ...children) {
  const element = assign(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/**
 * Like replaceChildren, but keeps each child that is already right, so that the browser lays out
 * and paints only what has changed.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function patch(parent, ...children) {
  const old = [...parent.children];
  children.forEach((child, i) => {
    if (i >= old.length) parent.append(child);
    else if (!old[i].isEqualNode(child)) old[i].replaceWith(child);
  });
  for (const extra of old.slice(children.length)) extra.remove();
}

/**
 * Leaves a parent with `count` children. It keeps those that it has, and `make` gives any others.
 * @param {Element} parent
 * @param {number} count
 * @param {() => Element} make
 */
export function resize(parent, count, make) {
  for (let i = parent.childElementCount; i < count; ++i) parent.append(make());
  for (let i = parent.childElementCount; i > count; --i) parent.lastElementChild?.remove();
  return parent.children;
}

/**
 * Gives an element its text, and hides it while there is none.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function showText(element, text) {
  if (element.textContent !== text) element.textContent = text;
  element.hidden = text === "";
}

/** The key of a press that is not a shortcut of the browser, or "". @param {KeyboardEvent} event */
export function plainKey(event) {
  return event.ctrlKey || event.metaKey || event.altKey ? "" : event.key;
}
