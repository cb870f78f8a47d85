/** Draws a level's board. */

import { svg } from "./dom.js";

const CELL = 20;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const ROOMY = 6; // a smaller board is drawn as if it had this many cells a side

/**
 * @param {import("./pack.js").Pack} pack
 * @param {import("./pack.js").Level} level
 * @param {(word: import("./pack.js").Word) => boolean} [isMarked]
 */
export function drawBoard(pack, level, isMarked) {
  /** @type {Map<string, {x: number, y: number, letter: string, state: string}>} */
  const cells = new Map();
  const sign = RIGHT_TO_LEFT.test(level.dial) ? -1 : 1;
  for (const [at, left, top, isDown] of level.placements) {
    const word = pack.words[at];
    [...word.text].forEach((letter, step) => {
      const [x, y] = isDown ? [left, step - top] : [left + step, -top];
      const other = cells.get(`${x},${y}`);
      const state = other?.state || (isMarked?.(word) ? "marked" : "");
      const clashes = other && other.letter !== letter;
      cells.set(`${x},${y}`, { x: sign * x, y, letter, state: clashes ? "clash" : state });
    });
  }
  const tiles = [...cells.values()];
  // A faulty level's stated size may not hold its words.
  const [left, width] = extent(tiles.map(({ x }) => x));
  const [top, height] = extent(tiles.map(({ y }) => y));
  const names = pack.wordsOf(level).map((word) => word.text);
  return svg(
    "svg",
    {
      class: "board",
      role: "img",
      "aria-label": names.join(", "),
      viewBox: [left, top, width, height].map((length) => length * CELL).join(" "),
    },
    ...tiles.map(({ x, y, letter, state }) =>
      svg(
        "g",
        { class: state, transform: `translate(${x * CELL} ${y * CELL})` },
        svg("rect", { x: 1, y: 1, width: CELL - 2, height: CELL - 2, rx: 3.5 }),
        svg("text", { x: CELL / 2, y: CELL * 0.72 }, letter),
      ),
    ),
  );
}

/** @param {number[]} places */
function extent(places) {
  if (!places.length) return [0, ROOMY];
  const [least, most] = [Math.min(...places), Math.max(...places)];
  const length = Math.max(most - least + 1, ROOMY);
  return [(least + most + 1 - length) / 2, length];
}
