/** The status line, and the sheet that opens over everything. */

import { button, el, fill, focusKeeper, keepingFocus, part } from "../../review/report/page/dom.js";

const SHOWN_MS = 5000;
const status = part("#status");
const level = /** @type {HTMLDialogElement} */ (part("#level"));
const sheet = /** @type {HTMLDialogElement} */ (part("#sheet"));
let hiding = 0;
let restoreFocus = () => {};

/**
 * Work and errors stay until the next message or a click.
 * @param {string} text
 * @param {"done" | "working" | "error"} [kind]
 */
export function say(text, kind = "done") {
  clearTimeout(hiding);
  Object.assign(status, { textContent: text, className: kind });
  if (kind === "done") hiding = setTimeout(() => (status.textContent = ""), SHOWN_MS);
}

/** Ends a message of work that has no outcome to tell. */
export const endWork = () => status.className === "working" && say("");

/** Whatever is outside the topmost dialog lies behind it, and is not read aloud. */
function keepStatusOnTop() {
  const top = [sheet, level].find((dialog) => dialog.open) ?? document.body;
  if (status.parentElement !== top) top.append(status);
}

for (const dialog of [level, sheet]) {
  const changes = { childList: true, attributeFilter: ["open"] };
  new MutationObserver(keepStatusOnTop).observe(dialog, changes);
}
status.addEventListener("click", () => say(""));
sheet.addEventListener("close", () => {
  if (sheet.open) return;
  fill(sheet, []);
  restoreFocus();
});

/**
 * @param {string} title
 * @param {string} className
 * @param {...(Node | false | null)} children
 */
export function showSheet(title, className, ...children) {
  const top = el("div", "top", el("h2", { id: "sheet-title" }, title), button("Close", closeSheet));
  // A save draws the page behind the sheet again, and with it the control that opened the sheet.
  if (!sheet.open) restoreFocus = focusKeeper(level.open ? level : document.body);
  sheet.className = className;
  keepingFocus(sheet, () => fill(sheet, [el("div", "", top, ...children)]));
  if (!sheet.open) sheet.showModal();
}

/** Resolves when the sheet is ready to be used again. */
export function closeSheet() {
  if (!sheet.open) return Promise.resolve();
  const closed = new Promise((resolve) => whenSheetCloses(() => resolve(undefined)));
  sheet.close();
  return closed;
}

export const isSheetOpen = () => sheet.open;

/** @param {() => void} listener */
export const whenSheetCloses = (listener) =>
  sheet.addEventListener("close", listener, { once: true });

/**
 * Asks a question in the sheet. Closing the sheet is a no.
 * @param {string} title
 * @param {string} text
 * @param {{yes: string, no: string}} labels
 * @returns {Promise<boolean>}
 */
export function confirmed(title, text, { yes, no }) {
  let answer = false;
  const agree = () => {
    answer = true;
    closeSheet();
  };
  const decline = button(no, closeSheet, "primary");
  showSheet(title, "narrow", el("p", "", text), el("div", "toolbar", decline, button(yes, agree)));
  decline.focus();
  return new Promise((resolve) => whenSheetCloses(() => resolve(answer)));
}

/** @param {string[]} sentences */
export const sentenceList = (sentences, className = "") =>
  el("ul", `sentences ${className}`, ...sentences.map((text) => el("li", "", text)));
