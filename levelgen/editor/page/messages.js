/** The status line, and the sheet that opens over everything. */

import { button, el, fill, keepingFocus, part } from "../../review/report/page/dom.js";

const SHOWN_MS = 5000;
const status = part("#status");
const sheet = /** @type {HTMLDialogElement} */ (part("#sheet"));
let hiding = 0;

/**
 * Work and errors stay until the next message or a click.
 * @param {string} text
 * @param {"done" | "working" | "error"} [kind]
 */
export function say(text, kind = "done") {
  clearTimeout(hiding);
  // All that is outside the topmost dialog is inert, and would not be read aloud.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(status);
  Object.assign(status, { textContent: text, className: kind });
  status.togglePopover(Boolean(text));
  if (kind === "done") hiding = setTimeout(() => status.togglePopover(false), SHOWN_MS);
}

/** Ends a message of work that has no outcome to tell. */
export const endWork = () => status.className === "working" && say("");

status.addEventListener("click", () => say(""));
sheet.addEventListener("close", () => !sheet.open && fill(sheet, []));

/**
 * @param {string} title
 * @param {string} className
 * @param {...(Node | false | null)} children
 */
export function showSheet(title, className, ...children) {
  const top = el("div", "top", el("h2", { id: "sheet-title" }, title), button("Close", closeSheet));
  sheet.className = className;
  keepingFocus(sheet, () => fill(sheet, [el("div", "", top, ...children)]));
  if (!sheet.open) sheet.showModal();
}

export function closeSheet() {
  document.body.append(status);
  sheet.close();
}

export const isSheetOpen = () => sheet.open;

/** @param {() => void} listener */
export const whenSheetCloses = (listener) =>
  sheet.addEventListener("close", listener, { once: true });

/** @param {string[]} sentences */
export const sentenceList = (sentences, className = "") =>
  el("ul", `sentences ${className}`, ...sentences.map((text) => el("li", "", text)));
