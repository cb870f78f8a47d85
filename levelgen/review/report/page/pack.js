/** One language's content, as content.py writes it, and the ways to look things up in it. */

import { dayName } from "./dates.js";

/**
 * @typedef {number | null} Score
 * @typedef {[word: number, x: number, y: number, isDown: number]} Placement
 * @typedef {[seconds: number, hints: number, stickingWord: string, hitRate: number | null]} Play
 * @typedef {[number, number, string, number, number, Placement[], Play]} PackedLevel
 * @typedef {{first: number, last: number, rhythm: number[]}} Tier
 *
 * @typedef {object} Concern
 * @property {number} level
 * @property {[kind: string, text: string][]} reasons
 * @property {string[]} keys The names of the reasons in a Seen mark.
 * @property {number} weight
 *
 * @typedef {object} Guess
 * @property {string[]} answers
 * @property {string} start
 * @property {string[]} days
 * @property {string[]} pinned
 * @property {string} releasedUntil
 * @property {[string, Score][]} scores
 * @property {string[]} doubts
 *
 * @typedef {object} Content
 * @property {string} language
 * @property {string} name
 * @property {string | null} start The date of level 1, if the pack has a level for each day.
 * @property {Record<string, string>} capitals
 * @property {string[][]} joins Runs of capitals, each with the one tile that it makes.
 * @property {Record<string, number | null>} figures
 * @property {string[]} faults Those of no one level.
 * @property {number} released
 * @property {Tier[]} tiers None if the language has no definitions.
 * @property {string[]} words Those on boards.
 * @property {Score[]} scores
 * @property {string[]} otherWords
 * @property {PackedLevel[]} levels Those that can be read.
 * @property {Record<number, string[]>} leftOut Everyday words that fit a slot's length, by level.
 * @property {Concern[]} concerns
 * @property {[number, ...import("./players.js").Outcome][]} results Of today's boards.
 * @property {number[]} seen The levels that a designer has marked as seen.
 * @property {import("./players.js").Players | null} players
 * @property {Guess | null} guess
 * @property {import("./economy.js").Economy | null} [economy] Only in the report.
 *
 * @typedef {{text: string, key: string, plain: string, score: Score, levels: Level[]}} Word
 *
 * @typedef {object} Level
 * @property {number} number
 * @property {number} difficulty
 * @property {string} dial
 * @property {number} width
 * @property {number} height
 * @property {Placement[]} placements
 * @property {Play} play What the model of a player expects.
 */

export class Pack {
  /** @param {Content} content */
  constructor(content) {
    this.content = content;
    /** @type {Word[]} */
    this.words = content.words.map((text, at) => ({
      text,
      key: this.capitals(text),
      plain: unaccented(this.capitals(text)),
      score: content.scores[at],
      levels: [],
    }));
    /** @type {Level[]} */
    this.levels = content.levels.map((packed) => {
      const [number, difficulty, dial, width, height, placements, play] = packed;
      const level = { number, difficulty, dial, width, height, placements, play };
      for (const word of new Set(this.wordsOf(level))) word.levels.push(level);
      return level;
    });
    this.byNumber = new Map(this.levels.map((level) => [level.number, level]));
    this.reasons = new Map(content.concerns.map(({ level, reasons }) => [level, reasons]));
    /** These include the levels that cannot be read. */
    this.numbers = [...new Set([...this.byNumber.keys(), ...this.reasons.keys()])];
    this.numbers.sort((a, b) => a - b);
    this.seen = new Set(content.seen);
    this.results = new Map(content.results.map(([number, ...row]) => [number, row]));
    /** The second look: the levels that stand out, and that nobody has marked as seen. */
    this.unseen = content.concerns.filter(({ level }) => !this.seen.has(level));
    this.flagged = new Set(this.unseen.map(({ level }) => level));
    const last = this.levels.at(-1)?.number ?? 0;
    // Released levels past the last tier count as part of it.
    this.tiers = content.tiers
      .filter((tier) => tier.first <= last)
      .map((tier, at, all) => (at === all.length - 1 ? { ...tier, last } : tier));
  }

  /** Such as "Level 12", with its date in a daily pack. */
  titleOf(/** @type {number} */ number) {
    const { start } = this.content;
    return start ? `${dayName(start, number)} · Level\u00a0${number}` : `Level ${number}`;
  }

  /** Writes the text in capitals, by the language's own case pairs and folding. */
  capitals(/** @type {string} */ text) {
    const letters = [...text.trim().normalize("NFC").replaceAll("i\u0307", "i")];
    const { capitals, joins, language } = this.content;
    const locale = /^[a-z]{2,3}(?![a-z0-9])/.exec(language)?.[0] ?? "en";
    const upper = letters.map((letter) => capitals[letter] ?? letter.toLocaleUpperCase(locale));
    return joins.reduce((word, [run, tile]) => word.replaceAll(run, tile), upper.join(""));
  }

  has(/** @type {number} */ number) {
    return this.byNumber.has(number) || this.reasons.has(number);
  }

  wordsOf(/** @type {Level} */ level) {
    return level.placements.map(([word]) => this.words[word]);
  }

  tierOf(/** @type {number} */ number) {
    return this.tiers.find((tier) => number <= tier.last);
  }

  levelsOf(/** @type {Tier} */ { first, last }) {
    return this.levels.filter(({ number }) => first <= number && number <= last);
  }

  bonusWords(/** @type {Level} */ level) {
    const onBoard = this.wordsOf(level).map((word) => word.text);
    return [...this.content.words, ...this.content.otherWords]
      .filter((word) => canSpell(word, level.dial) && !onBoard.includes(word))
      .sort(longestFirst);
  }
}

/** Capitals without their accents, dots and cedillas. @param {string} text */
export const unaccented = (text) => text.normalize("NFD").replace(/\p{M}/gu, "");

/**
 * @param {string} a
 * @param {string} b
 */
export const longestFirst = (a, b) => b.length - a.length || (a < b ? -1 : 1);

/** @param {Tier} tier */
export const tierName = ({ first, last }) => (first === last ? `${first}` : `${first}–${last}`);

/**
 * @param {string} word
 * @param {string} dial
 */
export function canSpell(word, dial) {
  let rest = dial;
  for (const letter of word) {
    if (!rest.includes(letter)) return false;
    rest = rest.replace(letter, "");
  }
  return true;
}
