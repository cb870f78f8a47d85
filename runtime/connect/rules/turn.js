/**
 * The shapes that the rules work on.
 *
 * @typedef {import("./level.js").BoardWord} BoardWord
 *
 * @typedef {object} Table All that a move depends on besides the save.
 * @property {string} language
 * @property {import("./places.js").Place} place
 * @property {import("./level.js").Level} level
 * @property {import("../../shell/formats.js").Words} words
 * @property {Set<string>} [theme] An event's theme words.
 * @property {boolean} [endsChapter]
 * @property {boolean} [isForChildren]
 * @property {number} now In milliseconds.
 * @property {number} [seconds] On the screen since the last move.
 * @property {import("./chance.js").Random} random
 *
 * @typedef {{type: "word", word: BoardWord}
 *   | {type: "repeat", text: string, cells: number[]}
 *   | {type: "bonus" | "uncounted" | "wrong" | "short" | "stray", text: string}
 *   | {type: "hint", hint: import("./save.js").Hint, cells: number[]}
 *   | {type: "refused", reason: "coins" | "useless"}
 *   | {type: "completed", words: BoardWord[]}
 *   | {type: "coins", coins: number, reason: Earning, cells: number[]}
 *   | {type: "defused" | "exploded", cell: number}
 *   | {type: "updated"} & import("./round.js").Loss
 *   | {type: "finished", pays: import("./places.js").Pay[]}} GameEvent What happened, for the
 *   screen to show.
 *
 * @typedef {"bonus" | "theme" | "rocket" | "ufo" | "gold" | "monster"} Earning
 *
 * @typedef {Table & {
 *   save: import("./save.js").Save,
 *   round: import("./save.js").Round,
 *   events: GameEvent[],
 * }} Turn A move's private copy of the state, which its steps change.
 */

/**
 * @param {Turn} turn
 * @param {number} coins
 * @param {Earning} reason
 * @param {number[]} [cells] Where the coins come from.
 */
export function earn(turn, coins, reason, cells = []) {
  if (coins === 0) return;
  turn.save.coins += coins;
  turn.events.push({ type: "coins", coins, reason, cells });
}

/**
 * Takes the price and says so, or refuses the move.
 * @param {Turn} turn
 * @param {number} price
 */
export function charge(turn, price) {
  if (turn.save.coins < price) {
    turn.events.push({ type: "refused", reason: "coins" });
    return false;
  }
  turn.save.coins -= price;
  return true;
}
