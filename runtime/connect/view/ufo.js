import { el, setStyle } from "../../shell/dom.js";
import { announce } from "../../shell/messages.js";
import { sprite } from "../../shell/sprites.js";

/** The UFO, which drifts over the board until it is tapped or its time is up. */
export class Ufo {
  #app;
  #onLeave;
  #timer = 0;

  /**
   * @param {import("../../shell/app.js").App} app
   * @param {{tap: () => void, leave: () => void}} listeners
   * @param {AbortSignal} signal
   */
  constructor(app, { tap, leave }, signal) {
    this.#app = app;
    this.#onLeave = leave;
    const attributes = { class: "ufo", hidden: true, "aria-label": app.t("ufo.catch") };
    // It moves, so a press counts at once: by the release it may be gone from under the finger.
    const listeners = { onpointerdown: tap, onclick: tap };
    this.element = el(
      "button",
      { ...attributes, ...listeners },
      sprite("ufo_beam", "beam"),
      sprite("ufo"),
    );
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {import("../rules/save.js").Round} round */
  render({ booster }) {
    const leavesAt = booster?.kind === "ufo" ? booster.leavesAt : null;
    const arrives = this.element.hidden && leavesAt !== null;
    this.element.hidden = leavesAt === null;
    clearTimeout(this.#timer);
    if (leavesAt === null) return;
    this.#timer = setTimeout(this.#onLeave, leavesAt - Date.now());
    if (!arrives) return;
    setStyle(this.element, { "--stay": `${leavesAt - Date.now()}ms` });
    this.element.focus({ preventScroll: true });
    this.#app.sound.play("whoosh");
    announce(this.#app.t("ufo.here"));
  }
}
