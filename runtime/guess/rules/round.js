/** A round, and its moves. A move gives a new round and leaves the old one as it was. */

import { unusedClue } from "./marks.js";

export const WORD_LENGTH = 5;
const MAX_MILLISECONDS = 2 ** 31 - 1; // the most that the scoreboard takes

/**
 * @typedef {object} Difficulty
 * @property {number} multiplier
 * @property {number} hints
 * @property {boolean} [wordList]
 * @property {boolean} [strict] Each guess must use what is revealed.
 * @property {number} [seconds] The time allowed from the first key.
 * @property {number} [secondsPerPoint]
 * @property {number} [pointsPerWrongRow]
 *
 * @typedef {object} Settings The contents of settings.json.
 * @property {number} rows
 * @property {string} defaultDifficulty
 * @property {Record<string, Difficulty>} difficulties
 * @property {number} streakBonus
 * @property {number} streakCap
 * @property {number} minimumSeconds
 * @property {number} challengesPerDay
 * @property {import("./challenges.js").Challenge[]} challenges
 * @property {{reportWord: string | null, donate: string | null}} links
 *
 * @typedef {object} Round
 * @property {string} id
 * @property {string | null} date Set for a daily word.
 * @property {string} difficulty
 * @property {string} answer
 * @property {string[]} guesses
 * @property {string} typed
 * @property {number[]} hints The places that hints have revealed.
 * @property {number} milliseconds Since the first key.
 * @property {number | null} clockReadAt Null before the first key.
 * @property {"won" | "outOfRows" | "outOfTime" | "givenUp" | "elsewhere" | null} outcome
 *   "elsewhere" is a daily word that the profile has played on another device.
 * @property {number} points Set once the round is counted.
 *
 * @typedef {object} Refusal
 * @property {"short" | "unknown" | "place" | "letter"} reason
 * @property {Record<string, string | number>} [values]
 */

/**
 * @param {Pick<Round, "id" | "date" | "difficulty" | "answer">} basis
 * @returns {Round}
 */
export function newRound({ id, date, difficulty, answer }) {
  const unplayed = { guesses: [], typed: "", hints: [], milliseconds: 0, clockReadAt: null };
  return { id, date, difficulty, answer, ...unplayed, outcome: null, points: 0 };
}

/**
 * Whether the player has something at stake. Letters that were only typed are nothing.
 * @param {Settings} settings
 * @param {Round} round
 */
export function isUnderWay(settings, round) {
  const isTicking = millisecondsLeft(settings, round) !== null && round.clockReadAt !== null;
  return !round.outcome && (round.guesses.length > 0 || round.hints.length > 0 || isTicking);
}

/**
 * Null for a difficulty without a clock.
 * @param {Settings} settings
 * @param {Round} round
 */
export function millisecondsLeft(settings, round) {
  const { seconds } = settings.difficulties[round.difficulty];
  return seconds ? Math.max(0, seconds * 1000 - round.milliseconds) : null;
}

/**
 * Brings the round's time up to `now`. A clock that was set back gives no time back.
 * @param {Settings} settings
 * @param {Round} round
 * @param {number} now
 * @returns {Round}
 */
export function passTime(settings, round, now) {
  if (round.outcome || round.clockReadAt === null) return round;
  const passed = round.milliseconds + Math.max(0, Math.round(now - round.clockReadAt));
  const later = { ...round, milliseconds: Math.min(passed, MAX_MILLISECONDS), clockReadAt: now };
  return millisecondsLeft(settings, later) === 0 ? end(later, "outOfTime") : later;
}

/**
 * The first key starts the clock. Deleting all that was typed, before any guess, sets it back.
 * @param {Round} round
 * @param {string} typed The whole of the open row.
 * @param {number} now
 * @returns {Round}
 */
export function type(round, typed, now) {
  if (round.outcome || typed.length > WORD_LENGTH || typed === round.typed) return round;
  if (!typed && !round.guesses.length) {
    return { ...round, typed, milliseconds: 0, clockReadAt: null };
  }
  return startClock({ ...round, typed }, now);
}

/**
 * The clock runs from any key that is pressed with letters in the row.
 * @param {Round} round
 * @param {number} now
 * @returns {Round}
 */
export const startClock = (round, now) =>
  round.typed ? { ...round, clockReadAt: round.clockReadAt ?? now } : round;

/**
 * For a round that is not under way. Its letters stay, and a time limit runs from the next key.
 * @param {Settings} settings
 * @param {Round} round
 * @param {string} difficulty
 * @returns {Round}
 */
export function changeDifficulty(settings, round, difficulty) {
  if (!settings.difficulties[difficulty].seconds) return { ...round, difficulty };
  return { ...round, difficulty, milliseconds: 0, clockReadAt: null };
}

/**
 * @param {Settings} settings
 * @param {Round} round
 * @param {(word: string) => boolean} isWord
 * @returns {{round: Round, refusal?: Refusal}}
 */
export function submit(settings, round, isWord) {
  const { answer, typed } = round;
  if (round.outcome) return { round };
  if (typed.length < WORD_LENGTH) return { round, refusal: { reason: "short" } };
  // A pack update may have taken the answer out of the word list.
  if (typed !== answer && !isWord(typed)) {
    return { round: { ...round, typed: "" }, refusal: { reason: "unknown" } };
  }
  const { strict } = settings.difficulties[round.difficulty];
  const refusal = strict && unusedClue(answer, round.guesses, typed);
  if (refusal) return { round, refusal };
  const next = { ...round, guesses: [...round.guesses, typed], typed: "" };
  if (typed === answer) return { round: end(next, "won") };
  return { round: next.guesses.length < settings.rows ? next : end(next, "outOfRows") };
}

/**
 * @param {Settings} settings
 * @param {Round} round
 */
export function hintsLeft(settings, round) {
  return Math.max(0, settings.difficulties[round.difficulty].hints - round.hints.length);
}

/**
 * Reveals the first letter whose place is not yet known. With none such, no hint is spent.
 * @param {Settings} settings
 * @param {Round} round
 * @returns {Round}
 */
export function takeHint(settings, round) {
  const place = [...round.answer].findIndex(
    (letter, at) => !round.hints.includes(at) && !round.guesses.some((word) => word[at] === letter),
  );
  if (round.outcome || place < 0 || !hintsLeft(settings, round)) return round;
  return { ...round, hints: [...round.hints, place] };
}

/** @param {Round} round */
export const giveUp = (round) => (round.outcome ? round : end(round, "givenUp"));

/**
 * @param {Round} round
 * @param {{points: number}} earlier What the other device got.
 */
export const playedElsewhere = (round, { points }) =>
  round.outcome ? round : { ...end(round, "elsewhere"), points };

/**
 * @param {Round} round
 * @param {Round["outcome"]} outcome
 * @returns {Round}
 */
const end = (round, outcome) => ({ ...round, typed: "", outcome });
