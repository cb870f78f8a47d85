/** What a round has uncovered. Only spelled words and hinted cells are stored; the rest follows. */

/** @typedef {import("./level.js").Level} Level */
/** @typedef {Pick<import("./save.js").Round, "found" | "hinted">} Uncovered */

/**
 * @param {Level} level
 * @param {Uncovered} round
 */
export function shownCells(level, { found, hinted }) {
  const spelled = level.words.filter(({ id }) => found.includes(id));
  return new Set([...hinted, ...spelled.flatMap(({ cells }) => cells)]);
}

/**
 * @param {Level} level
 * @param {Uncovered} round
 */
export function openCells(level, round) {
  const shown = shownCells(level, round);
  return [...level.letters.keys()].filter((cell) => !shown.has(cell));
}

/**
 * The words with every letter shown, whether spelled, crossed or hinted.
 * @param {Level} level
 * @param {Uncovered} round
 */
export function solvedWords(level, round) {
  const shown = shownCells(level, round);
  return level.words.filter(({ cells }) => cells.every((cell) => shown.has(cell)));
}
