import { byId, el } from "./dom.js";
import { overlay } from "./motion.js";

const TOAST_MS = 2200;
const TOAST_MS_A_LETTER = 30;
const ANNOUNCEMENTS_KEPT = 4;

/** Tells a screen reader, and shows nothing. */
export function announce(/** @type {string} */ text) {
  // Everything outside an open dialog is inert, live regions too.
  const region = [...document.querySelectorAll("dialog[open] > .announcer")].at(-1);
  const announcer = region ?? byId("announcer");
  announcer.append(el("p", {}, text));
  if (announcer.children.length > ANNOUNCEMENTS_KEPT) announcer.children[0].remove();
}

/** A short message that goes away by itself. It is announced too. */
export function toast(/** @type {string} */ text) {
  document.querySelector(".toast")?.remove();
  const element = overlay(el("div", { class: "toast", "aria-hidden": "true" }, text));
  setTimeout(() => element.remove(), TOAST_MS + TOAST_MS_A_LETTER * text.length);
  announce(text);
}
