import { iconButton } from "../../shell/controls.js";
import { el } from "../../shell/dom.js";

/** A heading between the arrows that turn to the page before and the page after. */
export class Pager {
  #arrows;

  /**
   * @param {HTMLElement} heading
   * @param {string[]} labels The two arrows'.
   * @param {(step: number) => void} turn
   */
  constructor(heading, labels, turn) {
    this.#arrows = [-1, 1].map((step, i) => iconButton("icon_back", labels[i], () => turn(step)));
    this.element = el("div", { class: "pager" }, this.#arrows[0], heading, this.#arrows[1]);
  }

  /**
   * @param {boolean} hasBefore
   * @param {boolean} hasAfter
   */
  render(hasBefore, hasAfter) {
    const focused = this.#arrows.find((arrow) => arrow === document.activeElement);
    [this.#arrows[0].disabled, this.#arrows[1].disabled] = [!hasBefore, !hasAfter];
    if (focused?.disabled) this.#arrows.find((arrow) => !arrow.disabled)?.focus();
  }
}
