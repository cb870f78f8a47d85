import { button, iconButton } from "./controls.js";
import { el } from "./dom.js";
import { ignoreEarlyTaps, ignoreSecondTap, ignoreTapsUnderWay } from "./taps.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * @typedef {object} DialogOptions
 * @property {string} title
 * @property {Child | Child[]} [body] A string becomes a paragraph.
 * @property {{label: Child | Child[], value: string, kind?: import("./controls.js").ButtonKind}[]} [actions]
 *   Buttons that close the dialog with their value. The first has the focus.
 * @property {boolean} [dismissible] False takes away the cross, Escape, Back and the tap outside.
 * @property {boolean} [isUnasked] The game opened it, perhaps under a finger that is still playing.
 *   It waits for the taps to stop, and a tap outside does not close it.
 * @property {string} [className]
 *
 * @typedef {object} Dialog
 * @property {HTMLDialogElement} element
 * @property {boolean} dismissible
 * @property {(value?: string) => void} close
 * @property {Promise<string>} closed The value; "" when dismissed, or when the screen changes.
 */

export class Dialogs {
  /** @type {Set<Dialog>} */
  #open = new Set();
  #t;
  #holdBack;

  /**
   * @param {import("./text.js").Translate} translate
   * @param {() => void} [holdBack] Keeps the next Back from leaving the screen.
   */
  constructor(translate, holdBack = () => {}) {
    this.#t = translate;
    this.#holdBack = holdBack;
  }

  /**
   * @param {DialogOptions} options
   * @returns {Dialog}
   */
  show({ title, body, actions = [], dismissible = true, isUnasked = false, className = "" }) {
    /** @type {(value: string) => void} */
    let settle;
    /** @type {Promise<string>} */
    const closed = new Promise((resolve) => (settle = resolve));
    const close = (value = "") => {
      if (!this.#open.delete(dialog)) return;
      element.close();
      element.remove();
      ignoreSecondTap();
      settle(value);
    };
    const parts = [body]
      .flat()
      .map((part) => (typeof part === "string" ? el("p", {}, part) : part));
    const buttons = actions.map(({ label, value, kind }) =>
      button(label, () => close(value), kind),
    );
    const heading = el("h2", { tabindex: -1 }, title);
    const element = el(
      "dialog",
      { class: `dialog ${className}`, "aria-label": title },
      el(
        "div",
        { class: "panel" },
        el(
          "header",
          {},
          heading,
          dismissible && iconButton("icon_close", this.#t("close"), () => close()),
        ),
        el("div", { class: "dialog-body" }, ...parts),
        buttons.length > 0 && el("footer", {}, ...buttons),
      ),
      el("div", { class: "announcer unseen", "aria-live": "polite" }),
    );
    // It closes at the end of the tap, or that would press what lies underneath.
    let isPressedOutside = false;
    element.addEventListener(
      "pointerdown",
      ({ target }) => (isPressedOutside = target === element),
    );
    element.addEventListener("click", ({ target }) => {
      if (dismissible && !isUnasked && isPressedOutside && target === element) close();
    });
    element.addEventListener("cancel", (event) => dismissible || event.preventDefault());
    // A browser lets a second request to close through, so Escape must not become one.
    element.addEventListener("keydown", (event) => {
      if (!dismissible && event.key === "Escape") event.preventDefault();
    });
    const focusFirst = () =>
      element.querySelector("[autofocus]") || (buttons[0] ?? heading).focus();
    // Android's Back button is such a request too.
    element.addEventListener("close", () => {
      if (dismissible) close();
      else if (this.#open.has(dialog)) {
        element.showModal();
        focusFirst();
      }
    });
    const dialog = { element, dismissible, close, closed };
    this.#open.add(dialog);
    document.body.append(element);
    element.showModal();
    if (isUnasked) ignoreTapsUnderWay();
    else ignoreEarlyTaps();
    if (dismissible) this.#holdBack();
    focusFirst();
    return dialog;
  }

  /** @param {{title: string, body: string, yes: string, no?: string}} question */
  async confirm({ title, body, yes, no = this.#t("cancel") }) {
    const actions = [
      { label: yes, value: "yes" },
      { label: no, value: "no", kind: /** @type {const} */ ("plain") },
    ];
    return (await this.show({ title, body, actions }).closed) === "yes";
  }

  /** Closes the top dialog, and says whether there was one that may be dismissed. */
  dismissTop() {
    const top = [...this.#open].at(-1);
    if (!top?.dismissible) return false;
    top.close();
    if (this.#open.size) this.#holdBack();
    return true;
  }

  closeAll() {
    for (const dialog of this.#open) dialog.close();
  }
}
