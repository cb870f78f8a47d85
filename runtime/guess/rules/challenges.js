/** The daily challenges: the same for everyone on a date. */

import { dayNumber } from "../../shell/dates.js";
import { wrapped } from "./answers.js";

/**
 * @typedef {import("./round.js").Settings} Settings
 * @typedef {{kind: keyof typeof TESTS, count?: number}} Challenge
 * @typedef {{date: string, wins: number, streak: number, done: string[]}} Day One date's progress.
 * @typedef {{round: import("./round.js").Round, day: Day, count: number, strict: boolean}} Win
 */

/** @satisfies {Record<string, (win: Win) => boolean>} */
const TESTS = {
  withinRows: ({ round, count }) => round.guesses.length <= count,
  withinSeconds: ({ round, count }) => round.milliseconds <= count * 1000,
  noHint: ({ round }) => round.hints.length === 0,
  daily: ({ round, day }) => round.date === day.date,
  strict: ({ strict }) => strict,
  wins: ({ day, count }) => day.wins >= count,
  streak: ({ day, count }) => day.streak >= count,
};

/**
 * @param {Settings} settings
 * @param {Day | null} saved
 * @param {string} date
 */
export function challengesOn({ challenges, challengesPerDay }, saved, date) {
  const { done } = dayOn(saved, date);
  return Array.from({ length: Math.min(challengesPerDay, challenges.length) }, (_, index) => {
    const challenge = wrapped(challenges, dayNumber(date) * challengesPerDay + index);
    const key = `${challenge.kind} ${challenge.count ?? ""}`;
    return { ...challenge, key, isDone: done.includes(key) };
  });
}

/**
 * @param {Settings} settings
 * @param {Day | null} saved
 * @param {string} date
 * @param {import("./round.js").Round} round One that has just ended.
 * @returns {Day}
 */
export function afterRound(settings, saved, date, round) {
  const before = dayOn(saved, date);
  if (round.outcome !== "won") return { ...before, streak: 0 };
  const day = { ...before, wins: before.wins + 1, streak: before.streak + 1 };
  const strict = Boolean(settings.difficulties[round.difficulty].strict);
  const done = challengesOn(settings, before, date).filter(
    ({ kind, count = 0, isDone }) => isDone || TESTS[kind]({ round, day, count, strict }),
  );
  return { ...day, done: done.map(({ key }) => key) };
}

/**
 * @param {Day | null} saved
 * @param {string} date
 * @returns {Day}
 */
const dayOn = (saved, date) =>
  saved?.date === date ? saved : { date, wins: 0, streak: 0, done: [] };
