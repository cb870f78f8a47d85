import { button } from "../shell/controls.js";
import { el, fill } from "../shell/dom.js";
import { sprite } from "../shell/sprites.js";
import { ignoreSecondTap } from "../shell/taps.js";
import { KEYBOARDS } from "./options.js";
import { letterMarks } from "./rules/marks.js";

/** The on-screen keyboard. Keys have the names of `KeyboardEvent.key`. */
export class Keyboard {
  element = el("div", { class: "guess-keyboard", role: "group" });
  /** @type {Map<string, HTMLElement>} */
  #letters = new Map();
  #game;
  #press;

  /**
   * @param {import("./game.js").Game} game
   * @param {(key: string) => void} press
   */
  constructor(game, press) {
    this.#game = game;
    this.#press = press;
    this.element.setAttribute("aria-label", game.t("guess.keyboard"));
    // A tapped key must not keep the focus, or the next real Enter would press it again.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    for (const letter of game.app.pack.manifest.alphabet.upper) {
      this.#letters.set(letter, this.#key(letter, letter, letter));
    }
    this.layOut();
  }

  layOut() {
    const { app, options, t } = this.#game;
    const { keyboard, alphabet } = app.pack.manifest;
    const layout = options.current.keyboard;
    this.element.classList.toggle("folded", layout === "hidden");
    if (layout === "hidden") {
      const show = () => {
        options.set({ keyboard: KEYBOARDS[0] });
        ignoreSecondTap();
        this.layOut();
      };
      return fill(this.element, button(t("guess.keyboard.show"), show, "plain"));
    }
    const lines = layout === "alphabet" ? splitLike(keyboard, alphabet.upper) : keyboard;
    const rows = lines.map((line) => el("div", {}, ...[...line].map((l) => this.#letters.get(l))));
    rows.at(-1)?.prepend(this.#key("Enter", t("guess.key.enter"), sprite("icon_check")));
    rows.at(-1)?.append(this.#key("Backspace", t("guess.key.delete"), sprite("icon_backspace")));
    const widths = lines.map((line, index) => line.length + (index === lines.length - 1 ? 3 : 0));
    this.element.style.setProperty("--keys", String(Math.max(...widths)));
    fill(this.element, ...rows);
  }

  /** @param {import("./rules/round.js").Round} round */
  draw(round) {
    const marks = letterMarks(round);
    for (const [letter, key] of this.#letters) {
      const mark = marks.get(letter);
      key.dataset.state = mark ?? "empty";
      key.setAttribute(
        "aria-label",
        mark ? this.#game.t(`guess.mark.${mark}`, { letter }) : letter,
      );
    }
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {string | Node} face
   */
  #key(name, label, face) {
    const onclick = () => this.#press(name);
    // Whoever has a Tab key has the letters too, and is spared thirty stops.
    const attributes = { type: "button", tabindex: -1, "data-key": name, "aria-label": label };
    return el("button", { ...attributes, class: "guess-tile", onclick }, face);
  }
}

/**
 * @param {string[]} lines
 * @param {string} letters
 */
function splitLike(lines, letters) {
  let start = 0;
  return lines.map((line) => letters.slice(start, (start += line.length)));
}
