import { host } from "../host.js";

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Makes an element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes] `on...` adds a listener and `style` is an object;
 *   false and null leave an attribute out.
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {any} */ (value));
    else if (name === "style") setStyle(element, /** @type {any} */ (value));
    else if (name === "src") element.setAttribute(name, pictureAt(String(value)));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  // A link's address may come from a data file, which must never run as code.
  if (element instanceof HTMLAnchorElement && element.protocol === "javascript:") {
    element.removeAttribute("href");
  }
  fill(element, ...children);
  return element;
}

/**
 * The address of one of the site's pictures. An app may have downloaded a newer one.
 * @param {string} path From the site's root.
 */
export const pictureAt = (path) => host.pictureAt?.(path) ?? path;

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Record<string, string | number>} properties
 */
export function setStyle(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    element.style.setProperty(name, String(value));
  }
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} id An element of index.html. */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Adds a style sheet once, and waits for it.
 * @param {string} path From the site's root.
 */
export async function loadStyles(path) {
  if (document.querySelector(`link[href="${path}"]`)) return;
  const link = el("link", { rel: "stylesheet", href: path });
  await new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => {
      link.remove();
      reject(new Error(`${path}: could not be loaded.`));
    };
    document.head.append(link);
  });
}

/** Changes the address, so that a reload starts from there. */
export function setQuery(/** @type {Record<string, string>} */ values) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(values)) address.searchParams.set(name, value);
  history.replaceState(history.state, "", address);
}

/** Browsers ring whatever a script focuses, even for a player who only ever touches. */
export function showFocusForKeysOnly() {
  const { classList } = document.documentElement;
  addEventListener("keydown", () => classList.add("keys"), true);
  addEventListener("pointerdown", () => classList.remove("keys"), true);
}

/** Whether a key press is meant for the game, and not for a dialog, a field or the browser. */
export function isGameKey(/** @type {KeyboardEvent} */ event) {
  const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !isAltGraph(event);
  const inField = event.target instanceof Element && event.target.matches("input, select");
  return !shortcut && !inField && !document.querySelector("dialog[open]");
}

const isAltGraph = (/** @type {KeyboardEvent} */ event) => event.getModifierState("AltGraph");
