/** What typed letters mean on a dial that has letters which the keyboard lacks. */

import { solvedWords } from "./board.js";
import { bonusId } from "./level.js";

/**
 * On a keyboard without Ş or Ñ, S and N stand in for them. Its i, whose Turkish capital is İ, has
 * to serve for I too.
 * @param {string} typed
 * @param {string} letter
 */
export const standsFor = (typed, letter) =>
  typed === letter || typed === letter.normalize("NFKD")[0] || (typed === "İ" && letter === "I");

/**
 * The reading of the keys that does most for the player, and of equals the most literal. Null if
 * the dial cannot spell them.
 * @param {import("./turn.js").Turn} turn
 * @param {string} typed
 */
export function bestReading({ level, round, words }, typed) {
  const solved = solvedWords(level, round);
  const worth = (/** @type {string} */ text) => {
    const word = level.words.find((word) => word.text === text);
    if (word) return solved.includes(word) ? 1 : 3;
    const id = bonusId(text, level, words);
    return !id ? 0 : round.bonus.includes(id) ? 1 : 2;
  };
  return readings([...typed], [...level.dial]).sort((a, b) => worth(b) - worth(a))[0] ?? null;
}

/**
 * @param {string[]} keys
 * @param {string[]} letters Those of the dial that are still unused.
 * @returns {string[]}
 */
function readings([key, ...keys], letters) {
  if (key === undefined) return [""];
  return [...new Set([key, ...letters])]
    .filter((letter) => letters.includes(letter) && standsFor(key, letter))
    .flatMap((letter) => {
      const unused = letters.filter((_, index) => index !== letters.indexOf(letter));
      return readings(keys, unused).map((rest) => letter + rest);
    });
}
