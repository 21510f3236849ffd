// Small helpers for the document. Text only ever enters it as text.

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page lacks #${id}`);
  return element;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * Leaves unchanged text alone, so that a screen reader does not read it out again.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  const element = part(id);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  part(id).ariaDisabled = `${!isEnabled}`;
}

/**
 * A test of whether any of some values is not what it was at the last call.
 * @returns {(...values: unknown[]) => boolean}
 */
export function changes() {
  /** @type {unknown[] | null} */
  let last = null;
  return (...values) => {
    const differs = !last || values.some((value, at) => value !== last?.[at]);
    last = values;
    return differs;
  };
}

/** @param {number | string} count */
export const grouped = (count) => BigInt(count).toLocaleString("en");

/**
 * @param {number | string} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${grouped(count)} ${noun}${`${count}` === "1" ? "" : "s"}`;

/**
 * One of the library's messages as a sentence.
 * @param {unknown} cause
 */
export function sentence(cause) {
  const text = cause instanceof Error ? cause.message : `${cause}`;
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
