import { iconButton } from "../../shell/controls.js";
import { el, fill, setStyle } from "../../shell/dom.js";
import { announce } from "../../shell/messages.js";
import { animate } from "../../shell/motion.js";
import { sprite } from "../../shell/sprites.js";

/**
 * @typedef {object} Advice
 * @property {string} text
 * @property {() => void} dismiss
 * @property {HTMLElement | null} [target] What the hand points at.
 * @property {boolean} [isNotForTapping] The target is ringed, and gets no hand.
 * @property {import("./effects.js").Point[]} [route] A path for the hand, on the dial.
 */

/** A line of advice above the dial, and a hand that shows what to do. It never blocks play. */
export class Coach {
  element = el("div", { class: "coach", hidden: true });
  #hand = sprite("hand", "hand");
  /** @type {Advice | null} */
  #advice = null;
  #t;

  /** @param {import("../../shell/text.js").Translate} t */
  constructor(t) {
    this.#t = t;
  }

  /** @param {Advice | null} advice */
  show(advice) {
    const isNew = advice?.text !== this.#advice?.text;
    this.#advice?.target?.classList.remove("pointed");
    this.#advice = advice;
    this.element.hidden = !advice;
    this.element.classList.toggle("guiding", Boolean(advice?.route));
    this.#hand.remove();
    if (!advice) return;
    if (isNew) {
      const close = iconButton("icon_close", this.#t("close"), () => this.#advice?.dismiss());
      fill(this.element, el("p", {}, advice.text), close);
      announce(advice.text);
    }
    this.#hand = sprite("hand", advice.route ? "hand" : "hand tapping");
    if (!advice.isNotForTapping) advice.target?.append(this.#hand);
    advice.target?.classList.add("pointed");
    if (advice.route) this.#trace(advice.route);
  }

  /** @param {import("./effects.js").Point[]} route */
  #trace(route) {
    const stops = route.map(({ x, y }) => ({ left: `${50 + x}%`, top: `${50 + y}%`, opacity: 1 }));
    setStyle(this.#hand, stops[0]);
    const frames = [{ ...stops[0], opacity: 0 }, ...stops, { ...stops.at(-1), opacity: 0 }];
    const timing = { duration: 520 * frames.length, iterations: Infinity, easing: "linear" };
    animate(
      this.#hand,
      frames.map((frame) => ({ ...frame, easing: "ease-in-out" })),
      timing,
    );
  }
}
