import { el, fill } from "../../shell/dom.js";
import { directionOf } from "../../shell/formats.js";
import { shake } from "../../shell/motion.js";
import { sprite } from "../../shell/sprites.js";
import { centreOf } from "./effects.js";

const VERDICT_MS = 1100;

/** The word being spelled, and then the verdict on it. */
export class Pill {
  #timer = 0;
  #letters = el("span", { class: "spelled" });
  #caption = el("small", {});
  #tick = sprite("icon_check");

  /** @param {() => void} submit For a word picked by taps. */
  constructor(submit) {
    const attributes = { class: "pill", hidden: true, onclick: submit };
    this.element = el("button", attributes, this.#letters, this.#tick, this.#caption);
  }

  /**
   * @param {string} text
   * @param {boolean} needsTap Whether letting go will not submit it.
   */
  spell(text, needsTap) {
    this.#show(text, "spelling", "");
    this.#tick.hidden = !needsTap;
  }

  /**
   * @param {string} text
   * @param {"right" | "wrong" | "repeat" | "bonus" | "uncounted" | "short" | "stray"} verdict
   * @param {string} [caption]
   */
  judge(text, verdict, caption = "") {
    this.#show(text, verdict, caption);
    this.#tick.hidden = true;
    this.#timer = setTimeout(() => (this.element.hidden = true), VERDICT_MS);
    if (verdict === "wrong" || verdict === "stray") shake(this.element);
  }

  letterPlaces() {
    return [...this.#letters.children].map(centreOf);
  }

  /**
   * @param {string} text
   * @param {string} state
   * @param {string} caption
   */
  #show(text, state, caption) {
    clearTimeout(this.#timer);
    this.element.hidden = !text;
    this.element.dataset.state = state;
    this.#caption.textContent = caption;
    this.#letters.dir = directionOf(text);
    fill(this.#letters, ...[...text].map((letter) => el("span", {}, letter)));
  }
}
