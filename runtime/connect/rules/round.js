/** Starts a round, or takes up a saved one, even if its level has been changed since. */

import { openCells, shownCells } from "./board.js";
import { newBooster } from "./boosters.js";
import { pick } from "./chance.js";
import { arrangeDial, suitsDial } from "./dial.js";
import { openingLesson } from "./lessons.js";
import { bonusId } from "./level.js";
import { savedRound } from "./places.js";

/**
 * @typedef {import("./save.js").Round} Round
 * @typedef {import("./save.js").Hint} Hint
 * @typedef {import("./turn.js").Table} Table
 *
 * @typedef {object} Loss What an update of the level has cost the player.
 * @property {boolean} restarted Whether nothing is left of what they had uncovered.
 * @property {Hint[]} refunds
 */

/**
 * @param {import("./save.js").Save} save
 * @param {Table} table
 */
export const roundOf = (save, table) => takeUpRound(save, table).round;

/**
 * @param {import("./save.js").Save} save
 * @param {Table} table
 * @returns {{round: Round, loss?: Loss}}
 */
export function takeUpRound(save, table) {
  const { level, words, random } = table;
  const saved = savedRound(save, table);
  const layout = layoutOf(level);
  const dial =
    saved && suitsDial(saved.dial, level, words.vulgar)
      ? saved.dial
      : arrangeDial(level, words.vulgar, random);
  if (!saved) {
    const nothing = { found: [], hinted: [], spent: [], bonus: [], rockets: [] };
    const [booster, lesson] = [newBooster(table), openingLesson(save, table)];
    return { round: { layout, dial, ...nothing, combo: 0, comboCoins: 0, booster, lesson } };
  }
  const isSame = isOfBoard(saved, level);
  const { round, loss } = isSame ? { round: saved, loss: undefined } : carryOver(saved, table);
  const bonus = round.bonus.filter((id) => bonusId(words.byId.get(id) ?? "", level, words));
  // The lesson may have been finished on another level since, and its free hint comes only once.
  const lesson = round.lesson && save.lessons.includes(round.lesson) ? null : round.lesson;
  return { round: { ...round, layout, dial, bonus, lesson }, loss };
}

const layoutOf = (/** @type {Table["level"]} */ { words }) =>
  Object.fromEntries(words.map(({ id, cells }) => [id, cells]));

/**
 * Whether the round was last played on the board that the level has now.
 * @param {Round} round
 * @param {Table["level"]} level
 */
export const isOfBoard = (round, level) =>
  JSON.stringify(round.layout) === JSON.stringify(layoutOf(level));

/**
 * Follows each tile, by way of its word, to where it lies on the changed board.
 * @param {Round} saved
 * @param {Table} table
 * @returns {{round: Round, loss?: Loss}}
 */
function carryOver(saved, table) {
  const { level, random } = table;
  /** @type {[number, number][]} */
  const moves = level.words.flatMap(({ id, cells }) =>
    (saved.layout[id] ?? []).map((old, i) => /** @type {[number, number]} */ ([old, cells[i]])),
  );
  const follow = (/** @type {number[]} */ cells) => [
    ...new Set(moves.filter(([old, c]) => cells.includes(old) && c !== undefined).map((m) => m[1])),
  ];

  const onBoard = (/** @type {number} */ id) => level.words.some((word) => word.id === id);
  const found = [...saved.found, ...saved.bonus].filter(onBoard);
  const spelled = shownCells(level, { found, hinted: [] });
  // Letters that a dropped word had put into other words stay, as if hinted.
  const crossed = follow(saved.found.flatMap((id) => saved.layout[id] ?? []));
  const hinted = [...new Set([...follow(saved.hinted), ...crossed.filter((c) => !spelled.has(c))])];
  const bonus = [...saved.bonus, ...saved.found].filter((id) => !onBoard(id));
  const rockets = saved.rockets
    .filter(({ id }) => onBoard(id))
    .map(({ id, cells }) => ({ id, cells: follow(cells) }));

  // A hint that lost all its tiles comes back itself, and any other as a bulb for each lost tile.
  const refunds = saved.spent.flatMap(({ hint, cells }) => {
    const lost = cells.filter((cell) => !follow([cell]).length);
    return lost.length === cells.length ? [hint] : lost.map(() => /** @type {Hint} */ ("random"));
  });
  const spent = saved.spent
    .map(({ hint, cells }) => ({ hint, cells: follow(cells) }))
    .filter(({ cells }) => cells.length);

  const restarted = saved.found.length + saved.hinted.length > 0 && !found.length && !hinted.length;
  let { booster } = saved;
  if (booster && (restarted || !moves.length)) booster = newBooster(table);
  else if (booster && booster.kind !== "ufo") {
    const cell = follow([booster.cell])[0] ?? pick(openCells(level, { found, hinted }), random);
    booster = cell === undefined ? null : { ...booster, cell };
  }
  const combo = restarted ? 0 : saved.combo;
  const round = { ...saved, found, hinted, spent, bonus, rockets, combo, booster };
  return { round, loss: restarted || refunds.length ? { restarted, refunds } : undefined };
}
