/** What is kept of a player. Coins and hints are shared by the languages and packs; levels are not. */

import { isDate } from "../../shell/dates.js";
import { ECONOMY } from "../economy.js";

/**
 * @typedef {"random" | "chosen" | "several" | "rocket"} Hint
 *
 * @typedef {{kind: "ufo", leavesAt: number | null}
 *   | {kind: "bomb", cell: number, moves: number}
 *   | {kind: "gold" | "monster", cell: number}} Booster
 *
 * @typedef {object} Round A level in progress.
 * @property {Record<string, number[]>} layout Each word id's cells, to notice a repaired level.
 * @property {string} dial The letters in the order shown.
 * @property {number[]} found The ids of the board words that the player spelled.
 * @property {number[]} hinted Cells.
 * @property {{hint: Hint, cells: number[]}[]} spent What each hint revealed, for a refund.
 * @property {number[]} bonus The ids of the bonus words found.
 * @property {{id: number, cells: number[]}[]} rockets Coins waiting for their word.
 * @property {number} combo
 * @property {number} comboCoins Paid at the level's end.
 * @property {Booster | null} booster
 * @property {string | null} lesson The tutorial being given.
 * @property {number} [seconds] On the screen so far. Counted only for a host that tracks.
 *
 * @typedef {{level: number, round: Round | null, isPaid: boolean}} Run Of an event or a children's pack.
 *
 * @typedef {object} Diary A language's daily puzzles, by date.
 * @property {Record<string, "on time" | "late">} solved
 * @property {Record<string, {on: string, round: Round}>} begun With the date of the first look.
 *
 * @typedef {object} Save
 * @property {number} coins
 * @property {Record<Hint, number>} hints
 * @property {number} bonusWords Found since the last reward.
 * @property {string[]} lessons Those given.
 * @property {string[]} gifts The ids of those paid.
 * @property {string[]} purchases The ids of those paid.
 * @property {number} wheelAt The time of the last spin.
 * @property {number | null} wheelSlice What the last spin won.
 * @property {number} rewoundAt When the clock was found to be before the last spin; otherwise 0.
 * @property {number} videoAt The time of the last rewarded video.
 * @property {boolean} askedForRating
 * @property {Record<string, {level: number, round: Round | null}>} languages
 * @property {Record<string, Run>} runs
 * @property {Record<string, Diary>} diaries By language.
 * @property {Record<string, Round>} replays The solved levels that are being played again.
 * @property {Record<string, import("./variants.js").Draw>} variants By the name of the pack varied.
 */

// Format 1 lacks purchases and the named packs' parts. Format 2 has one `replay`, and no `replays`.
export const SAVE_FORMAT = 3;
export const HINTS = /** @type {Hint[]} */ (["random", "chosen", "several", "rocket"]);

/** Whether a stored copy has what must never be lost: the coins and the levels. */
export const isSoundSave = (/** @type {any} */ data) =>
  isCount(data.coins) &&
  Object.values(data.languages).every((place) => isCount(place.level) && place.level > 0);

/**
 * A whole save from a sound copy or from nothing. A damaged lesser part is reset on its own.
 * @param {any} data
 * @returns {Save}
 */
export function restoreSave(data) {
  const count = (/** @type {any} */ value, otherwise = 0) => (isCount(value) ? value : otherwise);
  const list = (/** @type {any} */ value) => (Array.isArray(value) ? value : []);
  const { coins, ...hints } = ECONOMY.start;
  for (const hint of HINTS) hints[hint] = count(data?.hints?.[hint], hints[hint]);
  const places = Object.entries(data?.languages ?? {}).map(([code, { level, round }]) => [
    code,
    { level, round: restoreRound(round) },
  ]);
  return {
    coins: count(data?.coins, coins),
    hints,
    bonusWords: count(data?.bonusWords),
    lessons: list(data?.lessons),
    gifts: list(data?.gifts),
    purchases: list(data?.purchases),
    wheelAt: count(data?.wheelAt),
    wheelSlice: isCount(data?.wheelSlice) ? data.wheelSlice : null,
    rewoundAt: count(data?.rewoundAt),
    videoAt: count(data?.videoAt),
    askedForRating: data?.askedForRating === true,
    languages: Object.fromEntries(places),
    runs: restoreEach(data?.runs, restoreRun),
    diaries: restoreEach(data?.diaries, restoreDiary),
    replays: restoreEach(data?.replays ?? replaysOfFormat2(data), restoreRound),
    variants: restoreEach(data?.variants, (draw) => (Array.isArray(draw.among) ? draw : null)),
  };
}

/**
 * The entries of a stored table that can be restored.
 * @template T
 * @param {any} table
 * @param {(value: any, key: string) => T | null} restore
 * @returns {Record<string, T>}
 */
function restoreEach(table, restore) {
  const entries = Object.entries(table ?? {}).map(([key, v]) => [key, v && restore(v, key)]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

/** @param {any} data */
const replaysOfFormat2 = (data) => data?.replay && { [data.replay.key]: data.replay.round };

/** @returns {Run | null} */
function restoreRun(/** @type {any} */ { level, round, isPaid }) {
  if (!isCount(level) || level === 0) return null;
  return { level, round: restoreRound(round), isPaid: isPaid === true };
}

/** @returns {Diary} */
function restoreDiary(/** @type {any} */ { solved, begun }) {
  return {
    solved: restoreEach(solved, (when) => (when === "on time" ? when : "late")),
    begun: restoreEach(begun, ({ on, round }) => {
      const restored = restoreRound(round);
      return restored && isDate(on) ? { on, round: restored } : null;
    }),
  };
}

/** @returns {Round | null} */
const restoreRound = (/** @type {any} */ round) =>
  isRound(round) ? { ...round, spent: spentIn(round) } : null;

/**
 * The level that the player is on. It is past the pack's end once they have finished it.
 * @param {Save} save
 * @param {string} language
 */
export const levelIn = (save, language) => save.languages[language]?.level ?? 1;

/**
 * @param {Save} save
 * @param {string} key
 * @returns {Run}
 */
export const runIn = ({ runs }, key) =>
  Object.hasOwn(runs, key) ? runs[key] : { level: 1, round: null, isPaid: false };

/**
 * @param {Save} save
 * @param {string} language
 * @returns {Diary}
 */
export const diaryIn = (save, language) => save.diaries[language] ?? { solved: {}, begun: {} };

/** @param {Save} save */
export const hasPlayed = ({ languages, runs, diaries }) =>
  Object.keys({ ...languages, ...runs, ...diaries }).length > 0;

/**
 * The save as if it had begun with `other`. What was won or bought since is kept.
 * @param {Save} save
 * @param {import("../economy.js").Economy["start"]} start
 * @param {import("../economy.js").Economy["start"]} other
 * @returns {Save}
 */
export function withOtherStart(save, start, other) {
  const hints = { ...save.hints };
  for (const hint of HINTS) hints[hint] = Math.max(0, hints[hint] + other[hint] - start[hint]);
  return { ...save, hints, coins: Math.max(0, save.coins + other.coins - start.coins) };
}

/**
 * A date pays once, in whichever language it is solved first.
 * @param {Save} save
 * @param {string} date
 */
export const isDatePaid = ({ diaries }, date) =>
  Object.values(diaries).some(({ solved }) => date in solved);

/** @param {any} value */
export const isCount = (value) => Number.isSafeInteger(value) && value >= 0;

/** @param {any} value */
const areCounts = (value) => Array.isArray(value) && value.every(isCount);

/**
 * A save need not say which hints revealed its tiles. Each then counts as a bulb's.
 * @param {any} round
 * @returns {Round["spent"]}
 */
function spentIn({ spent, hinted }) {
  const isSpent = (/** @type {any} */ use) => HINTS.includes(use?.hint) && areCounts(use.cells);
  if (Array.isArray(spent) && spent.every(isSpent)) return spent;
  return hinted.map((/** @type {number} */ cell) => ({ hint: "random", cells: [cell] }));
}

/** @param {any} round */
function isRound(round) {
  return (
    typeof round?.dial === "string" &&
    round.layout instanceof Object &&
    [round.found, round.hinted, round.bonus, ...Object.values(round.layout)].every(areCounts) &&
    areCounts([round.combo, round.comboCoins]) &&
    Array.isArray(round.rockets) &&
    round.rockets.every((/** @type {any} */ rocket) => areCounts(rocket?.cells)) &&
    (round.lesson === null || typeof round.lesson === "string") &&
    (round.booster === null || isBooster(round.booster))
  );
}

/** @param {any} booster */
function isBooster(booster) {
  if (booster?.kind === "ufo") return booster.leavesAt === null || isCount(booster.leavesAt);
  if (booster?.kind === "bomb") return areCounts([booster.cell, booster.moves]);
  return ["gold", "monster"].includes(booster?.kind) && isCount(booster.cell);
}
