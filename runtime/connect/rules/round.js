/** Starts a round, or takes up a saved one, even if its level has been repaired since. */

import { openCells, shownCells } from "./board.js";
import { newBooster } from "./boosters.js";
import { pick } from "./chance.js";
import { arrangeDial, suitsDial } from "./dial.js";
import { openingLesson } from "./lessons.js";
import { isAnagram } from "./level.js";

/** @typedef {import("./save.js").Round} Round */
/** @typedef {import("./turn.js").Table} Table */

/**
 * @param {import("./save.js").Save} save
 * @param {Table} table
 * @returns {Round}
 */
export function roundOf(save, table) {
  const { language, level, words, random } = table;
  const saved = save.languages[language]?.round;
  const layout = Object.fromEntries(level.words.map(({ id, cells }) => [id, cells]));
  const dial =
    saved && suitsDial(saved.dial, level, words.vulgar)
      ? saved.dial
      : arrangeDial(level, words.vulgar, random);
  if (saved && JSON.stringify(saved.layout) === JSON.stringify(layout)) return { ...saved, dial };
  if (saved && isAnagram(saved.dial, dial)) return { ...carryOver(saved, table), layout, dial };
  return {
    layout,
    dial,
    found: [],
    hinted: [],
    bonus: [],
    rockets: [],
    combo: 0,
    comboCoins: saved?.comboCoins ?? 0,
    booster: newBooster(table),
    lesson: openingLesson(save, level.number),
  };
}

/**
 * Follows each tile, by way of its word, to where it lies on the repaired board.
 * @param {Round} saved
 * @param {Table} table
 * @returns {Round}
 */
function carryOver(saved, { level, random }) {
  /** @type {[number, number][]} */
  const moves = level.words.flatMap(({ id, cells }) =>
    (saved.layout[id] ?? []).map((old, i) => /** @type {[number, number]} */ ([old, cells[i]])),
  );
  const follow = (/** @type {number[]} */ cells) =>
    moves.filter(([old, cell]) => cells.includes(old) && cell !== undefined).map(([, c]) => c);

  const onBoard = (/** @type {number} */ id) => level.words.some((word) => word.id === id);
  const found = [...saved.found, ...saved.bonus].filter(onBoard);
  const spelled = shownCells(level, { found, hinted: [] });
  // Letters that a dropped word had put into other words stay, as if hinted.
  const crossed = follow(saved.found.flatMap((id) => saved.layout[id] ?? []));
  const hinted = [...new Set([...follow(saved.hinted), ...crossed.filter((c) => !spelled.has(c))])];
  const bonus = [...saved.bonus, ...saved.found].filter((id) => !onBoard(id));
  const rockets = saved.rockets.map(({ id, cells }) => ({ id, cells: follow(cells) }));

  let { booster } = saved;
  if (booster && booster.kind !== "ufo") {
    const cell = follow([booster.cell])[0] ?? pick(openCells(level, { found, hinted }), random);
    booster = cell === undefined ? null : { ...booster, cell };
  }
  const kept = rockets.filter(({ id }) => onBoard(id));
  for (const rocket of kept) rocket.cells = [...new Set(rocket.cells)];
  return { ...saved, found, hinted, bonus, rockets: kept, booster };
}
