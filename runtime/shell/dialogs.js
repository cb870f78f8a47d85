import { button, iconButton } from "./controls.js";
import { el } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * @typedef {object} DialogOptions
 * @property {string} title
 * @property {Child | Child[]} [body] A string becomes a paragraph.
 * @property {{label: Child | Child[], value: string, kind?: import("./controls.js").ButtonKind}[]} [actions]
 *   Buttons that close the dialog with their value. The first has the focus.
 * @property {boolean} [dismissible] False takes away the cross, Escape and the tap outside.
 * @property {string} [className]
 *
 * @typedef {object} Dialog
 * @property {HTMLDialogElement} element
 * @property {(value?: string) => void} close
 * @property {Promise<string>} closed The value; "" when dismissed, or when the screen changes.
 */

export class Dialogs {
  /** @type {Set<Dialog>} */
  #open = new Set();
  #t;

  /** @param {import("./text.js").Translate} translate */
  constructor(translate) {
    this.#t = translate;
  }

  /**
   * @param {DialogOptions} options
   * @returns {Dialog}
   */
  show({ title, body, actions = [], dismissible = true, className = "" }) {
    /** @type {(value: string) => void} */
    let settle;
    /** @type {Promise<string>} */
    const closed = new Promise((resolve) => (settle = resolve));
    const close = (value = "") => {
      if (!this.#open.delete(dialog)) return;
      element.close();
      element.remove();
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
    element.addEventListener("pointerdown", (event) => {
      if (dismissible && event.target === element) close();
    });
    element.addEventListener("cancel", (event) => dismissible || event.preventDefault());
    // A browser lets a second Escape through, whatever the page says.
    element.addEventListener("close", () => {
      if (dismissible) close();
      else if (this.#open.has(dialog)) element.showModal();
    });
    const dialog = { element, close, closed };
    this.#open.add(dialog);
    document.body.append(element);
    element.showModal();
    if (!element.querySelector("[autofocus]")) (buttons[0] ?? heading).focus();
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

  closeAll() {
    for (const dialog of this.#open) dialog.close();
  }
}
