/** A board whose words can be chosen, dragged and turned, by pointer or by keyboard. */

import { CELL, drawTile, extent, lettersOf, signOf } from "../../review/report/page/board.js";
import { fill, keepingFocus, svg } from "../../review/report/page/dom.js";

/**
 * @typedef {import("./api.js").Placed} Placed
 *
 * @typedef {object} Listener
 * @property {() => void} chosen
 * @property {() => void} moved At every cell on the way.
 * @property {() => void} dropped
 * @property {(key: string) => boolean} pressed True if the key had a meaning.
 */

const MARGIN = 2; // cells of room around the board
const KEY_REST_MS = 500; // a word that the keys leave alone this long is dropped
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);

export class HandBoard {
  element = /** @type {SVGSVGElement} */ (svg("svg", { class: "board by-hand", role: "group" }));
  /** @type {Placed[]} */
  placed = [];
  /** @type {string[]} */
  locked = [];
  chosen = "";
  /** @type {(word: string) => boolean} */
  isMarked = () => false;
  #sign = 1;
  #listener;
  /** The letter that the chosen word turns about. */
  #pivot = 0;
  /** @type {{x: number, y: number, from: Placed} | null} */
  #drag = null;
  #resting = 0;
  /** What is on show, in cells: left, top, width and height. */
  #view = [0, 0, 0, 0];

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.element.ariaLabel = "The board. Arrow keys move a word, T turns it, and L locks it.";
    this.element.onpointerdown = (event) => this.#grab(event);
    this.element.onpointermove = (event) => this.#follow(event);
    // Chromium takes a quick drag for a fling, and would spend the next tap on stopping it.
    this.element.addEventListener("touchmove", (event) => event.preventDefault());
    this.element.onpointerup = this.element.onpointercancel = () => this.#release();
    this.element.onkeydown = (event) => this.#press(event);
    this.element.addEventListener("focusin", ({ target }) => {
      const word = /** @type {Element} */ (target).getAttribute("data-word");
      if (word && word !== this.chosen) this.choose(word);
    });
  }

  /** @param {import("./api.js").Board} board */
  set({ dial, placed }) {
    clearTimeout(this.#resting);
    // Rows are counted from the bottom, so a locked word's own row number may have changed.
    const [was, now] = [this.placed, placed].map((all) => all.find(([w]) => w === this.locked[0]));
    if (was && now) this.#view[1] += was[2] - now[2];
    [this.placed, this.#sign, this.#drag] = [placed, signOf(dial), null];
    if (!placed.some(([word]) => word === this.chosen)) this.chosen = "";
  }

  /** @param {string} word */
  choose(word, pivot = 0) {
    [this.chosen, this.#pivot] = [word, pivot];
    this.draw();
    this.#listener.chosen();
  }

  /** Keeps a word that the keys have moved from being dropped when they rest. */
  stopResting() {
    clearTimeout(this.#resting);
  }

  turn() {
    const from = this.#movable();
    if (!from) return;
    const [word, x, y, isDown] = from;
    const shift = isDown ? -this.#pivot : this.#pivot;
    this.#put([word, x + shift, y + shift, 1 - isDown]);
    this.#rest();
  }

  draw() {
    const all = this.placed.flatMap(lettersOf);
    const clashes = (/** @type {(typeof all)[0]} */ { x, y, letter }) =>
      all.some((other) => other.x === x && other.y === y && other.letter !== letter);
    const tilesOf = (/** @type {Placed} */ placed) =>
      lettersOf(placed).map((tile) =>
        drawTile({ ...tile, x: this.#sign * tile.x, state: clashes(tile) ? "clash" : "" }),
      );
    const stateOf = (/** @type {string} */ word) =>
      this.locked.includes(word) ? "locked" : this.isMarked(word) ? "marked" : "";
    // Tab goes through the words in one order, so what must lie on top is a copy.
    const words = this.placed.map((placed) => {
      const name = { "data-word": placed[0], "data-name": `on board ${placed[0]}` };
      const role = { tabindex: 0, role: "button", "aria-label": `${placed[0]} on the board` };
      return svg("g", { ...name, ...role }, ...tilesOf(placed));
    });
    const copies = [
      ...this.placed
        .filter(([word]) => stateOf(word))
        .map((p) => svg("g", { class: `copy ${stateOf(p[0])}` }, ...tilesOf(p))),
      ...this.placed
        .filter(([word]) => word === this.chosen)
        .map((p) => svg("g", { class: `copy chosen ${stateOf(p[0])}` }, ...tilesOf(p))),
    ];
    if (!this.#drag) this.#frame(all.map(({ x, y }) => [this.#sign * x, y]));
    keepingFocus(this.element, () => fill(this.element, [...words, ...copies]));
  }

  /**
   * Centres the view on these cells. With a word locked, the view stays put for as long as it holds
   * them all, so that the word does not seem to move.
   * @param {number[][]} cells
   */
  #frame(cells) {
    const [left, top, width, height] = this.#view;
    const holdsAll = cells.every(
      ([x, y]) => left <= x && x + 1 <= left + width && top <= y && y + 1 <= top + height,
    );
    if (!this.locked.length || !holdsAll) {
      const [across, down] = [0, 1].map((axis) => extent(cells.map((cell) => cell[axis])));
      this.#view = [
        across[0] - MARGIN,
        down[0] - MARGIN,
        across[1] + 2 * MARGIN,
        down[1] + 2 * MARGIN,
      ];
    }
    this.element.setAttribute("viewBox", this.#view.map((length) => length * CELL).join(" "));
  }

  /** @param {PointerEvent} event */
  #cellAt({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY);
    const { x, y } = point.matrixTransform(this.element.getScreenCTM()?.inverse());
    return { x: this.#sign * Math.floor(x / CELL), y: Math.floor(y / CELL) };
  }

  /** At a crossing, the word that is chosen already is the one to be dragged. */
  #grab(/** @type {PointerEvent} */ event) {
    const cell = this.#cellAt(event);
    const stepIn = (/** @type {Placed} */ placed) =>
      lettersOf(placed).findIndex(({ x, y }) => x === cell.x && y === cell.y);
    const under = this.placed.filter((placed) => stepIn(placed) >= 0);
    const from = under.find(([word]) => word === this.chosen) ?? under[0];
    if (event.button) return;
    event.preventDefault();
    this.choose(from?.[0] ?? "", from && stepIn(from));
    if (!from) return;
    /** @type {SVGElement} */ (this.element.children[this.placed.indexOf(from)]).focus();
    if (!this.#movable()) return;
    clearTimeout(this.#resting);
    this.#drag = { ...cell, from };
    this.element.setPointerCapture(event.pointerId);
  }

  #follow(/** @type {PointerEvent} */ event) {
    if (!this.#drag) return;
    const { x, y } = this.#cellAt(event);
    const [word, left, top, isDown] = this.#drag.from;
    this.#put([word, left + x - this.#drag.x, top - (y - this.#drag.y), isDown]);
  }

  #release() {
    if (!this.#drag) return;
    this.#drag = null;
    this.draw();
    this.#listener.dropped();
  }

  #press(/** @type {KeyboardEvent} */ event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, from] = [ARROWS.get(event.key), this.#movable()];
    if (arrow && from) {
      this.#put([from[0], from[1] + this.#sign * arrow[0], from[2] + arrow[1], from[3]]);
      this.#rest();
    } else if (event.key.toLowerCase() === "t") this.turn();
    else if (!this.#listener.pressed(event.key)) return;
    event.preventDefault();
  }

  #movable() {
    return this.placed.find(([word]) => word === this.chosen && !this.locked.includes(word));
  }

  /** @param {Placed} moved */
  #put(moved) {
    if (this.placed.some((placed) => `${placed}` === `${moved}`)) return;
    this.placed = this.placed.map((placed) => (placed[0] === moved[0] ? moved : placed));
    this.draw();
    this.#listener.moved();
  }

  #rest() {
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => this.#listener.dropped(), KEY_REST_MS);
  }
}
