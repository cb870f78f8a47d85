import { el, fill } from "../../shell/dom.js";
import { animate, pulse } from "../../shell/motion.js";
import { sprite } from "../../shell/sprites.js";
import { shownCells, solvedWords } from "../rules/board.js";
import { centreOf, fly, sparkle } from "./effects.js";

/** @typedef {import("../rules/save.js").Round} Round */

export const BOOSTER_SPRITES = { ufo: "ufo", bomb: "bomb", gold: "gold_pack", monster: "monster" };
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FLIGHT_GAP_MS = 55;
const HIGHLIGHT_MS = 1100;

/** The crossword. It is one stop for the Tab key, and the arrows move within it. */
export class Board {
  /** @type {Map<number, HTMLButtonElement>} */
  #tiles = new Map();
  /** @type {Set<number>} Tiles that keep their old look until something lands on them. */
  #held = new Set();
  #summary = el("ul", { class: "unseen" });
  /** @type {import("../rules/level.js").BoardWord[]} */
  #themeWords = [];
  #app;
  #level;
  #round;

  /**
   * @param {import("../../shell/app.js").App} app
   * @param {import("../rules/level.js").Level} level
   * @param {Round} round
   * @param {(cell: number) => void} onTap
   */
  constructor(app, level, round, onTap) {
    this.#app = app;
    this.#level = level;
    this.#round = round;
    for (const cell of [...level.letters.keys()].sort((a, b) => a - b)) {
      const [column, row] = this.#placeOf(cell);
      const tile = el("button", {
        class: "tile",
        tabindex: this.#tiles.size ? -1 : 0,
        "data-cell": cell,
        "data-answer": app.preview && level.letters.get(cell),
        style: { "grid-area": `${row} / ${column}`, "--place": row + column },
        onclick: () => onTap(cell),
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#step(cell, event),
      });
      this.#tiles.set(cell, tile);
    }
    const style = { "--columns": level.width, "--rows": level.height };
    const group = { class: "board", role: "group", "aria-label": app.t("board.name"), style };
    const grid = el("div", { ...group, dir: app.pack.direction }, ...this.#tiles.values());
    this.element = el("section", { class: "board-space" }, this.#summary, grid);
    this.render(round);
  }

  /** @param {number} cell */
  tile(cell) {
    return /** @type {HTMLButtonElement} */ (this.#tiles.get(cell));
  }

  /** @param {import("../rules/level.js").BoardWord[]} words An event's theme words. */
  markTheme(words) {
    for (const cell of words.flatMap(({ cells }) => cells)) this.tile(cell).classList.add("theme");
    this.#themeWords = words;
    this.render(this.#round);
  }

  /** @param {number[]} cells */
  hold(cells) {
    for (const cell of cells) this.#held.add(cell);
  }

  /** @param {Round} round */
  render(round) {
    const monster = this.element.querySelector(".on-tile.monster");
    const hopsFrom = monster && centreOf(monster);
    this.#round = round;
    this.#draw([...this.#tiles.keys()].filter((cell) => !this.#held.has(cell)));
    const shown = shownCells(this.#level, round);
    const lines = this.#level.words.map((word) => {
      const { text, cells } = word;
      const known = cells.map((cell, i) => (shown.has(cell) ? text[i] : "?"));
      const pattern = known.includes("?") ? known.join(" ") : text;
      const key = this.#themeWords.includes(word) ? "board.theme_word" : "board.word";
      return el("li", {}, this.#app.t(key, { count: text.length, pattern }));
    });
    fill(this.#summary, ...lines);
    if (hopsFrom) this.#hop(hopsFrom);
  }

  /** Lets a held tile take its new look. */
  land(/** @type {number} */ cell) {
    this.#held.delete(cell);
    this.#draw([cell]);
    return pulse(this.tile(cell));
  }

  /**
   * Flies a word's letters to their tiles.
   * @param {import("../rules/level.js").BoardWord} word
   * @param {import("./effects.js").Point[]} sources
   */
  async flyIn({ text, cells }, sources) {
    const style = { "--tile": `${this.tile(cells[0]).offsetWidth}px` };
    const flights = cells.map(async (cell, index) => {
      const letter = el("div", { class: "tile solved", style }, text[index]);
      const options = { delay: index * FLIGHT_GAP_MS, scales: [0.6, 1.2, 1], bend: 0.06 };
      await fly(letter, sources[index], centreOf(this.tile(cell)), options);
      this.land(cell);
    });
    await Promise.all(flights);
    sparkle(centreOf(this.tile(cells[cells.length - 1])));
  }

  /** Shows a solved word again. */
  highlight(/** @type {number[]} */ cells) {
    cells.forEach((cell, index) => {
      const tile = this.tile(cell);
      tile.classList.add("again");
      pulse(tile, index * 45);
      setTimeout(() => tile.classList.remove("again"), HIGHLIGHT_MS);
    });
  }

  /** A ripple across the finished board. */
  celebrate() {
    const jumps = [...this.#tiles].map(([cell, tile]) => {
      const [column, row] = this.#placeOf(cell);
      const frames = { translate: ["0 0", "0 -35%", "0 0"], scale: [1, 1.12, 1] };
      return animate(tile, frames, { duration: 420, delay: (row + column) * 35 });
    });
    return Promise.all(jumps);
  }

  /** @param {number} cell */
  focus(cell) {
    for (const [other, tile] of this.#tiles) tile.tabIndex = other === cell ? 0 : -1;
    this.tile(cell).focus();
  }

  /** @param {number[]} cells */
  #draw(cells) {
    const { t } = this.#app;
    const { booster, rockets } = this.#round;
    const shown = shownCells(this.#level, this.#round);
    const solved = solvedWords(this.#level, this.#round).flatMap((word) => word.cells);
    for (const cell of cells) {
      const tile = this.tile(cell);
      const letter = shown.has(cell) ? this.#level.letters.get(cell) : "";
      const guest = booster && booster.kind !== "ufo" && booster.cell === cell ? booster : null;
      const hasCoin = rockets.some((rocket) => rocket.cells.includes(cell));
      tile.classList.toggle("open", !letter);
      tile.classList.toggle("hinted", Boolean(letter) && !solved.includes(cell));
      tile.classList.toggle("solved", solved.includes(cell));
      const picture = guest && sprite(BOOSTER_SPRITES[guest.kind], `on-tile ${guest.kind}`);
      const count = guest?.kind === "bomb" ? guest.moves : 0;
      if (guest?.kind === "bomb") picture?.append(el("b", {}, String(count)));
      fill(tile, letter, hasCoin && sprite("coin", "on-tile coin"), picture);
      const [column, row] = this.#placeOf(cell);
      const content = letter || (guest ? t(`board.${guest.kind}`, { count }) : t("board.empty"));
      tile.ariaLabel = t("board.tile", { content, row, column });
    }
  }

  /** @param {import("./effects.js").Point} from */
  #hop(from) {
    const monster = [...this.element.querySelectorAll(".on-tile.monster")].at(-1);
    if (!monster) return;
    const to = centreOf(monster);
    const [dx, dy] = [from.x - to.x, from.y - to.y];
    if (Math.hypot(dx, dy) < monster.clientWidth / 2) return;
    const translate = [`${dx}px ${dy}px`, `${dx / 2}px calc(${dy / 2}px - 2.5rem)`, "0 0"];
    animate(monster, { translate, scale: [1, 1.4, 1] }, { duration: 520, easing: "ease-in-out" });
  }

  /**
   * Moves the focus to the nearest tile in an arrow's direction, across any gap.
   * @param {number} cell
   * @param {KeyboardEvent} event
   */
  #step(cell, event) {
    if (!Object.hasOwn(ARROWS, event.key)) return;
    event.preventDefault();
    const [[right, dy], [x, y]] = [ARROWS[event.key], this.#placeOf(cell)];
    const dx = this.#app.pack.direction === "rtl" ? -right : right;
    const ahead = [...this.#tiles.keys()].flatMap((other) => {
      const [column, row] = this.#placeOf(other);
      const along = (column - x) * dx + (row - y) * dy;
      const aside = Math.abs((column - x) * dy + (row - y) * dx);
      return along > 0 ? [{ other, distance: along + aside * this.#tiles.size }] : [];
    });
    if (ahead.length) this.focus(ahead.sort((a, b) => a.distance - b.distance)[0].other);
  }

  /** Column and row, from 1. */
  #placeOf(/** @type {number} */ cell) {
    return [(cell % this.#level.width) + 1, Math.floor(cell / this.#level.width) + 1];
  }
}
