/** Play: a move is a pure function from one save to the next, with a list of what happened. */

import { ECONOMY } from "../economy.js";
import { SETTINGS } from "../settings.js";
import { solvedWords } from "./board.js";
import {
  advanceBooster,
  buyBombMoves,
  catchUfo,
  explodeBomb,
  isBombOut,
  loseUfo,
} from "./boosters.js";
import { arrangeDial } from "./dial.js";
import { useHint } from "./hints.js";
import { beginLesson, endLesson, skipLesson } from "./lessons.js";
import { bonusId } from "./level.js";
import { isPaid, keepRound, moveOn, pay } from "./places.js";
import { takeUpRound } from "./round.js";
import { earn } from "./turn.js";
import { bestReading } from "./typing.js";

/**
 * @typedef {import("./turn.js").Turn} Turn
 *
 * @typedef {{type: "word" | "typed", text: string}
 *   | {type: "hint", hint: import("./save.js").Hint, cell?: number}
 *   | {type: "buyMoves", price: number}
 *   | {type: "open" | "shuffle" | "catchUfo" | "loseUfo" | "explode" | "endLesson"}} Move
 */

/**
 * @param {import("./save.js").Save} before Not changed.
 * @param {import("./turn.js").Table} table
 * @param {Move} move
 * @returns {Pick<Turn, "save" | "round" | "events">} The round is given even when it has finished.
 */
export function play(before, table, move) {
  const save = structuredClone(before);
  const { round, loss } = takeUpRound(save, table);
  /** @type {Turn} */
  const turn = { ...table, save, round, events: [] };
  keepRound(turn);
  if (table.seconds) round.seconds = (round.seconds ?? 0) + table.seconds;
  if (loss) {
    for (const hint of loss.refunds) save.hints[hint] += 1;
    turn.events.push({ type: "updated", ...loss });
  }
  const solvedBefore = solvedWords(table.level, round);
  make(turn, move);
  settle(turn, solvedBefore);
  return { save, round, events: turn.events };
}

/**
 * @param {Turn} turn
 * @param {Move} move
 */
function make(turn, move) {
  const { round, level, words, random } = turn;
  switch (move.type) {
    case "word":
      return isBombOut(round) || tryWord(turn, move.text);
    case "typed":
      return isBombOut(round) || tryKeys(turn, move.text);
    case "hint":
      return isBombOut(round) || useHint(turn, move.hint, move.cell);
    case "shuffle":
      round.dial = arrangeDial(level, words.vulgar, random, round.dial);
      return endLesson(turn, "shuffle");
    case "catchUfo":
      return catchUfo(turn);
    case "loseUfo":
      return loseUfo(turn);
    case "buyMoves":
      return buyBombMoves(turn, move.price);
    case "explode":
      return explodeBomb(turn);
    case "endLesson":
      return skipLesson(turn);
  }
}

/**
 * A letter that the dial lacks is a slip of the keyboard, and no miss.
 * @param {Turn} turn
 * @param {string} typed
 */
function tryKeys(turn, typed) {
  const text = bestReading(turn, typed);
  if (text === null) turn.events.push({ type: "stray", text: typed });
  else tryWord(turn, text);
}

/**
 * @param {Turn} turn
 * @param {string} text
 */
function tryWord(turn, text) {
  const { round, level, words, events } = turn;
  const word = level.words.find((word) => word.text === text);
  const id = bonusId(text, level, words);
  if (word && solvedWords(level, round).includes(word)) {
    events.push({ type: "repeat", text, cells: word.cells });
  } else if (word) {
    round.found.push(word.id);
    const comboCoins = ECONOMY.rewards.combo;
    if (isPaid(turn)) round.comboCoins += comboCoins[Math.min(round.combo, comboCoins.length - 1)];
    round.combo += 1;
    events.push({ type: "word", word });
    endLesson(turn, "dial");
    if (turn.theme?.has(text)) endLesson(turn, "theme");
  } else if (text.length < SETTINGS.shortestWord) {
    events.push({ type: "short", text });
  } else if (!id) {
    round.combo = 0;
    events.push({ type: "wrong", text });
  } else if (!isPaid(turn)) {
    events.push({ type: "uncounted", text });
  } else if (round.bonus.includes(id)) {
    events.push({ type: "repeat", text, cells: [] });
  } else {
    round.bonus.push(id);
    events.push({ type: "bonus", text });
    countBonusWord(turn);
  }
}

/** @param {Turn} turn */
function countBonusWord(turn) {
  beginLesson(turn, "bonus");
  turn.save.bonusWords += 1;
  if (turn.save.bonusWords < ECONOMY.every.bonus_words) return;
  turn.save.bonusWords = 0;
  earn(turn, ECONOMY.rewards.bonus, "bonus");
}

/**
 * All that follows from the tiles now shown, however they came to be shown.
 * @param {Turn} turn
 * @param {import("./level.js").BoardWord[]} solvedBefore
 */
function settle(turn, solvedBefore) {
  const { save, round, level, events } = turn;
  const solved = solvedWords(level, round);
  const words = solved.filter((w) => !solvedBefore.includes(w) && !round.found.includes(w.id));
  if (words.length) events.push({ type: "completed", words });

  for (const word of solved) {
    const isNewThemeWord = turn.theme?.has(word.text) && !solvedBefore.includes(word);
    if (isNewThemeWord && isPaid(turn)) earn(turn, ECONOMY.rewards.theme_word, "theme", word.cells);
  }

  const landed = round.rockets.filter(({ id }) => solved.some((word) => word.id === id));
  round.rockets = round.rockets.filter((rocket) => !landed.includes(rocket));
  for (const { cells } of landed)
    earn(turn, cells.length * ECONOMY.rewards.rocket_tile, "rocket", cells);

  advanceBooster(
    turn,
    events.some(({ type }) => type === "word" || type === "wrong"),
  );
  if (!round.booster) for (const kind of SETTINGS.boosters.order) endLesson(turn, kind);

  if (solved.length < level.words.length) return;
  skipLesson(turn);
  round.booster = null;
  const pays = [...moveOn(turn), pay(save, "combo", round.comboCoins)];
  events.push({ type: "finished", pays: pays.filter(({ coins }) => coins > 0) });
}
