import { el, fill } from "../shell/dom.js";
import { directionOf } from "../shell/formats.js";
import { animate, beat, pulse, shake } from "../shell/motion.js";
import { marksOf } from "./rules/marks.js";
import { WORD_LENGTH } from "./rules/round.js";

const FLIP_MS = 380;
const FLIP_GAP_MS = 170;

/** The rows of tiles. A screen reader takes each row as one picture with a description. */
export class Board {
  #game;
  #rows;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
    this.#rows = Array.from({ length: game.settings.rows }, () =>
      el("div", { role: "img" }, ...Array.from({ length: WORD_LENGTH }, () => tile(""))),
    );
    const label = game.t("guess.board");
    const style = { "--rows": game.settings.rows };
    const attributes = { class: "guess-board", role: "group", "aria-label": label, tabindex: -1 };
    this.element = el("div", { ...attributes, style, dir: game.app.pack.direction }, ...this.#rows);
  }

  /** @param {import("./rules/round.js").Round} round */
  draw(round) {
    const { answer, guesses, hints } = round;
    this.#rows.forEach((row, index) => {
      const isOpen = index === guesses.length && !round.outcome;
      const word = guesses[index] ?? (isOpen ? round.typed : "");
      const marks = guesses[index] ? marksOf(answer, word) : [];
      row.classList.toggle("open", isOpen);
      row.setAttribute("aria-label", this.describe(round, index));
      [...row.children].forEach((cell, place) => {
        const hinted = isOpen && !word[place] && hints.includes(place);
        const state = marks[place] ?? (hinted ? "hinted" : word[place] ? "typed" : "empty");
        cell.setAttribute("data-state", state);
        fill(cell, hinted ? el("small", {}, answer[place]) : word[place]);
      });
    });
  }

  /**
   * @param {import("./rules/round.js").Round} round
   * @param {number} index
   */
  describe({ answer, guesses, hints, typed, outcome }, index) {
    const { t } = this.#game;
    const guess = guesses[index] ?? "";
    const parts = marksOf(answer, guess).map((mark, place) =>
      t(`guess.mark.${mark}`, { letter: guess[place] }),
    );
    if (index === guesses.length && !outcome) {
      const hinted = hints.map((at) => t("guess.hint.is", { letter: answer[at], place: at + 1 }));
      parts.push(...typed, ...hinted);
    }
    return t("guess.row", { row: index + 1, letters: parts.join(", ") || t("guess.row.empty") });
  }

  /** Turns a row's tiles over in turn. Each shows its colour from the moment it is edge on. */
  async flip(/** @type {number} */ index) {
    const turns = [...this.#rows[index].children].map(async (cell, place) => {
      cell.classList.add("face-down");
      await beat(place * FLIP_GAP_MS);
      const half = { duration: FLIP_MS / 2 };
      await animate(cell, { rotate: ["x 0deg", "x 90deg"] }, { ...half, easing: "ease-in" });
      cell.classList.remove("face-down");
      this.#game.app.sound.play("flip", place);
      await animate(cell, { rotate: ["x -90deg", "x 0deg"] }, half);
    });
    await Promise.all(turns);
  }

  async cheer(/** @type {number} */ index) {
    const frames = { translate: ["0 0", "0 -35%", "0 6%", "0 0"] };
    const cells = [...this.#rows[index].children];
    await Promise.all(
      cells.map((cell, i) => animate(cell, frames, { duration: 450, delay: i * 70 })),
    );
  }

  shake(/** @type {number} */ index) {
    shake(this.#rows[index]);
  }

  /**
   * @param {number} index
   * @param {number} place
   */
  pulse(index, place) {
    pulse(this.#rows[index].children[place]);
  }
}

/**
 * @param {string} letter
 * @param {string} [state]
 */
export const tile = (letter, state = "empty") =>
  el("b", { class: "guess-tile", "data-state": state }, letter);

/**
 * A word in tiles, for a dialog.
 * @param {string} word
 * @param {(place: number) => string} stateAt
 */
export function tileRow(word, stateAt) {
  const tiles = [...word].map((letter, place) => tile(letter, stateAt(place)));
  const dir = directionOf(word);
  return el("div", { class: "guess-word", role: "img", "aria-label": word, dir }, ...tiles);
}
