/**
 * A level as the game uses it. Cells are numbered in reading order from the top left.
 *
 * @typedef {{id: number, text: string, cells: number[]}} BoardWord
 *
 * @typedef {object} Level
 * @property {number} number As players see it.
 * @property {string} dial
 * @property {number} width
 * @property {number} height
 * @property {BoardWord[]} words
 * @property {Map<number, string>} letters By cell.
 */

/**
 * @param {number} number
 * @param {{a: string[], d: string[], o: string}} file The level's file, parsed.
 * @param {Map<number, string>} wordsById
 * @returns {Level}
 */
export function parseLevel(number, file, wordsById) {
  const size = file.o.split(",");
  const [width, height, dial] = [Number(size[0]), Number(size[1]), size[2]];
  const place = (/** @type {string} */ entry, /** @type {number} */ step) => {
    const [id, x, y] = entry.split(",").map(Number);
    const text = wordsById.get(id);
    if (!text) throw new Error(`Level ${number}: the word ${id} is not in words.txt.`);
    const first = (height - 1 - y) * width + x;
    return { id, text, cells: [...text].map((_, index) => first + index * step) };
  };
  const words = [...file.a.map((a) => place(a, 1)), ...file.d.map((d) => place(d, width))];
  const letters = new Map();
  for (const { text, cells } of words) cells.forEach((cell, i) => letters.set(cell, text[i]));
  return { number, dial, width, height, words, letters };
}

/**
 * The board from the top down, with a dot where there is no letter.
 * @param {Level} level
 */
export function rowsOf({ width, height, letters }) {
  const cells = Array.from({ length: width * height }, (_, cell) => letters.get(cell) ?? ".");
  return Array.from({ length: height }, (_, row) =>
    cells.slice(row * width, (row + 1) * width).join(""),
  );
}

/**
 * @param {string} word
 * @param {string} dial
 */
export function canSpell(word, dial) {
  const left = [...dial];
  return [...word].every((letter) => left.includes(letter) && left.splice(left.indexOf(letter), 1));
}

/**
 * The id of a word that the dial spells and the pack allows.
 * @param {string} text
 * @param {Level} level
 * @param {import("../../shell/formats.js").Words} words
 */
export const bonusId = (text, level, words) =>
  canSpell(text, level.dial) && !words.vulgar.has(text) ? words.ids.get(text) : undefined;

/** @param {Level} level */
export const shortestLength = (level) => Math.min(...level.words.map(({ text }) => text.length));

/**
 * @param {string} a
 * @param {string} b
 */
export const isAnagram = (a, b) => a.length === b.length && canSpell(a, b);
