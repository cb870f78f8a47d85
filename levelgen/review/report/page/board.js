/** Draws a level's board. */

import { svg } from "./dom.js";

export const CELL = 20;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const ROOMY = 6; // a smaller board is drawn as if it had this many cells a side

/** @typedef {[word: string, x: number, y: number, isDown: number]} Placed */

/** -1 where boards are drawn mirrored. @param {string} dial */
export const signOf = (dial) => (RIGHT_TO_LEFT.test(dial) ? -1 : 1);

/** A word's letters, with y counted downward as on a screen. @param {Placed} placed */
export const lettersOf = ([word, left, top, isDown]) =>
  [...word].map((letter, step) => ({
    letter,
    x: isDown ? left : left + step,
    y: isDown ? step - top : -top,
  }));

/** @param {{x: number, y: number, letter: string, state: string}} tile */
export const drawTile = ({ x, y, letter, state }) =>
  svg(
    "g",
    { class: state, transform: `translate(${x * CELL} ${y * CELL})` },
    svg("rect", { x: 1, y: 1, width: CELL - 2, height: CELL - 2, rx: 3.5 }),
    svg("text", { x: CELL / 2, y: CELL * 0.72 }, letter),
  );

/**
 * @param {import("./pack.js").Pack} pack
 * @param {import("./pack.js").Level} level
 * @param {(word: string) => boolean} [isMarked]
 */
export const drawBoard = (pack, { dial, placements }, isMarked) =>
  drawWords(
    { dial, placed: placements.map(([at, ...place]) => [pack.words[at].text, ...place]) },
    isMarked,
  );

/**
 * @param {{dial: string, placed: Placed[]}} board
 * @param {(word: string) => boolean} [isMarked]
 */
export function drawWords({ dial, placed }, isMarked) {
  /** @type {Map<string, Parameters<typeof drawTile>[0]>} */
  const cells = new Map();
  for (const word of placed) {
    for (const { x, y, letter } of lettersOf(word)) {
      const other = cells.get(`${x},${y}`);
      const state = other?.state || (isMarked?.(word[0]) ? "marked" : "");
      const clashes = other && other.letter !== letter;
      cells.set(`${x},${y}`, { x: signOf(dial) * x, y, letter, state: clashes ? "clash" : state });
    }
  }
  const tiles = [...cells.values()];
  // A faulty level's stated size may not hold its words.
  const [left, width] = extent(tiles.map(({ x }) => x));
  const [top, height] = extent(tiles.map(({ y }) => y));
  const names = placed.map(([word]) => word);
  return svg(
    "svg",
    {
      class: "board",
      role: "img",
      "aria-label": names.join(", "),
      viewBox: [left, top, width, height].map((length) => length * CELL).join(" "),
    },
    ...tiles.map(drawTile),
  );
}

/** @param {number[]} places */
export function extent(places) {
  if (!places.length) return [0, ROOMY];
  const [least, most] = [Math.min(...places), Math.max(...places)];
  const length = Math.max(most - least + 1, ROOMY);
  return [(least + most + 1 - length) / 2, length];
}
