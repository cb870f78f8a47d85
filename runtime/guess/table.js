/** The rounds of one language in one mode: which one is being played, and what comes next. */

import { dailyWord, drawAnswer } from "./rules/answers.js";
import { WORD_LENGTH, changeDifficulty, isUnderWay, newRound } from "./rules/round.js";
import { savedRecord } from "./saves.js";

/**
 * @typedef {import("./rules/round.js").Round} Round
 * @typedef {"daily" | "free"} Mode
 *
 * @typedef {object} Content What a pack gives the game.
 * @property {string} language
 * @property {string[]} answers
 * @property {{start: string, days: string[]}} schedule
 *
 * @typedef {object} Saved
 * @property {Round[]} rounds The newest last. Each holds its own answer, whatever the pack says now.
 * @property {string[]} recent Answers not to draw again yet.
 */

// A traveller, or a clock that is put right, may come back to a date that was already played.
const DAILY_ROUNDS_KEPT = 7;
const RECENT_ANSWERS = 200;

/**
 * The same on every device, so that the scoreboard counts a date's word once.
 * @param {string} language
 * @param {string} date
 */
export const dailyId = (language, date) => `daily-${language}-${date}`;

export class Table {
  /** @type {import("../shell/storage.js").SavedRecord<Saved>} */
  #record;
  #settings;
  #content;

  /**
   * @param {import("./saves.js").Store} store
   * @param {import("./rules/round.js").Settings} settings
   * @param {Content} content
   * @param {Mode} mode
   */
  constructor(store, settings, content, mode) {
    this.#settings = settings;
    this.#content = content;
    this.mode = mode;
    this.#record = savedRecord(
      store,
      `${content.language}/${mode}`,
      ({ rounds, recent }) => Array.isArray(recent) && rounds.every(isRound),
    );
    this.watch = this.#record.watch;
  }

  /**
   * The round to show. One that is under way is never replaced, nor made easier or harder.
   * @param {string} today
   * @param {string} difficulty
   */
  current(today, difficulty) {
    const underWay = this.underWay();
    if (underWay) return underWay;
    const saved = this.#load().rounds.find((round) => this.mode === "free" || round.date === today);
    if (!saved) return this.deal(today, difficulty);
    const untouched = !saved.outcome && !saved.typed;
    // Nothing is at stake yet, so the round follows the pack and the player's choice.
    if (untouched && !this.#isAnswer(saved)) return this.deal(today, difficulty);
    if (saved.outcome || saved.difficulty === difficulty) return saved;
    return this.save(changeDifficulty(this.#settings, saved, difficulty));
  }

  /**
   * @param {string} today
   * @param {string} difficulty
   */
  deal(today, difficulty) {
    const { language, answers, schedule } = this.#content;
    const daily = dailyWord(schedule, today);
    if (this.mode === "daily") {
      const id = dailyId(language, today);
      return this.save(newRound({ id, date: today, difficulty, answer: daily }));
    }
    const answer = drawAnswer(answers, [...this.#load().recent, daily], Math.random());
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    return this.save(newRound({ id, date: null, difficulty, answer }));
  }

  underWay() {
    return this.#load().rounds.find((round) => isUnderWay(this.#settings, round));
  }

  /** @param {string} id */
  find(id) {
    return this.#load().rounds.find((round) => round.id === id);
  }

  /** @param {Round} round */
  save(round) {
    const { rounds, recent } = this.#load();
    const kept = this.mode === "daily" ? DAILY_ROUNDS_KEPT : 1;
    this.#record.save({
      rounds: [...rounds.filter(({ id }) => id !== round.id), round].slice(-kept),
      recent: [...recent.filter((word) => word !== round.answer), round.answer].slice(
        -RECENT_ANSWERS,
      ),
    });
    return round;
  }

  /** @returns {Saved} */
  #load() {
    const { rounds = [], recent = [] } = this.#record.load() ?? {};
    const { difficulties, rows } = this.#settings; // an update may have changed these
    const fits = (/** @type {Round} */ { difficulty, guesses, outcome }) =>
      difficulty in difficulties && guesses.length + (outcome ? 0 : 1) <= rows;
    return { rounds: rounds.filter(fits), recent };
  }

  /** @param {Round} round */
  #isAnswer({ date, answer }) {
    const { answers, schedule } = this.#content;
    return date ? dailyWord(schedule, date) === answer : answers.includes(answer);
  }
}

/** @param {any} round */
const isRound = (round) =>
  [round.id, round.difficulty, round.typed].every((text) => typeof text === "string") &&
  [round.answer, ...round.guesses].every((word) => word.length === WORD_LENGTH) &&
  [round.milliseconds, round.points, ...round.hints].every(Number.isInteger);
