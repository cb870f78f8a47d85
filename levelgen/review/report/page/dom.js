/** Builds the page. Whatever a pack holds goes in as text. */

import { addressWith } from "./address.js";

/** @typedef {Node | string | null | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} [properties] Or just its classes.
 * @param {...Child} children
 */
export function el(tag, properties = "", ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  fill(element, children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, children) {
  element.replaceChildren();
  for (const child of children) if (child) element.append(child);
}

/** An element that the page's HTML is sure to have. */
export const part = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * Opens a level, with Previous and Next going through the list named `from`.
 * @param {number} number
 * @param {string} from
 * @param {string} className
 * @param {...Child} children
 */
export function levelLink(number, from, className, ...children) {
  const href = addressWith({ level: `${number}`, from });
  const link = el("a", { href, className }, ...children);
  Object.assign(link.dataset, { level: number, from });
  return link;
}

/**
 * Notes which control of the container has the focus. If a redraw has taken that control away, the
 * function that this returns gives the focus to the one that has its name.
 * @param {Element} container
 */
export function focusKeeper(container) {
  const nameOf = (/** @type {Element} */ control) =>
    control.getAttribute("data-name") ?? control.ariaLabel ?? control.textContent;
  const focused = document.activeElement;
  const name = focused && container.contains(focused) ? nameOf(focused) : null;
  return () => {
    const now = document.activeElement;
    const isKept = now !== container && container.contains(now) && !now?.matches(":disabled");
    if (name === null || isKept) return;
    /** @type {NodeListOf<HTMLElement>} */
    const controls = container.querySelectorAll("a, :enabled, summary, [tabindex]");
    const same = [...controls].find((control) => nameOf(control) === name);
    /** @type {HTMLElement | null} */
    const fallback = container.matches("dialog") ? container.querySelector("h2") : null;
    if (fallback) fallback.tabIndex = -1;
    (same ?? fallback)?.focus({ preventScroll: true });
  };
}

/**
 * After `redraw`, the focus is on the control that reads as the focused one did.
 * @param {Element} container
 * @param {() => void} redraw
 */
export function keepingFocus(container, redraw) {
  const restore = focusKeeper(container);
  redraw();
  restore();
}

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(share && share < 0.1 ? 1 : 0)}%`;

/**
 * Sets `--share`, which the styles turn into a length.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {number} share From 0 to 1.
 */
export function sized(element, share) {
  element.style.setProperty("--share", `${share || 0}`);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export const button = (label, onclick, className = "") =>
  el("button", { type: "button", className, onclick }, label);

/**
 * @param {string} title
 * @param {string} lead
 * @param {...Child} children
 */
export const section = (title, lead, ...children) =>
  el("section", { ariaLabel: title }, el("h2", "", title), el("p", "quiet", lead), ...children);

/** @param {number} value */
export const figure = (value) => value.toLocaleString("en");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number[]} values */
export const largest = (values) => values.reduce((a, b) => Math.max(a, b), 0);

/** @param {number[]} values */
export const mean = (values) => values.reduce((a, b) => a + b, 0) / (values.length || 1);

/**
 * A long list, drawn one page at a time.
 * @template T
 * @param {string} className
 * @param {number} size
 * @param {(item: T) => Node} draw
 * @param {(start: number) => void} [onTurn] Is told where each page starts.
 */
export function pager(className, size, draw, onTurn) {
  /** @type {T[]} */
  let items = [];
  let from = 0;
  const list = el("div", className);
  const place = el("span", "quiet");
  const back = button("Previous", () => turn(-size));
  const on = button("Next", () => turn(size));
  const controls = el("div", "pages", back, place, on);

  /** @param {number} step */
  function turn(step) {
    show(items, Math.max(from + step, 0));
    if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
  }

  /** @param {T[]} all */
  function show(all, start = 0) {
    [items, from] = [all, start < all.length ? start : Math.max(all.length - size, 0)];
    onTurn?.(from);
    const to = Math.min(from + size, items.length);
    fill(list, items.slice(from, to).map(draw));
    place.textContent = `${figure(from + 1)}–${figure(to)} of ${figure(items.length)}`;
    [back.disabled, on.disabled] = [from === 0, to === items.length];
    controls.hidden = back.disabled && on.disabled;
  }

  /**
   * Turns to an item's page and gives it the focus. If it has left the list, the first item on the
   * page gets the focus.
   * @param {(item: T) => boolean} isWanted
   */
  function reveal(isWanted) {
    const found = items.findIndex(isWanted);
    const at = found < 0 ? from : found;
    if (at < from || at >= from + size) show(items, at - (at % size));
    /** @type {HTMLElement | undefined} */ (list.children[at - from])?.focus();
  }

  return { element: el("div", "", list, controls), show, reveal };
}
