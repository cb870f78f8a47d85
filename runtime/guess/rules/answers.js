/** Which word is the answer. Dates are local, and written as 2026-01-31. */

import { dayNumber } from "../../shell/dates.js";

/**
 * Any whole number picks an item: the list goes round in both directions.
 * @template T
 * @param {T[]} list
 * @param {number} index
 */
export const wrapped = (list, index) => list[((index % list.length) + list.length) % list.length];

/**
 * @param {{start: string, days: string[]}} schedule The contents of daily.json.
 * @param {string} date
 */
export const dailyWord = ({ start, days }, date, daysLater = 0) =>
  wrapped(days, dayNumber(date) + daysLater - dayNumber(start));

/** @param {Date} moment */
export function millisecondsToMidnight(moment) {
  const midnight = new Date(moment.getFullYear(), moment.getMonth(), moment.getDate() + 1);
  return midnight.getTime() - moment.getTime();
}

/**
 * @param {string[]} answers
 * @param {string[]} avoided The most unwanted last. The first ones give way if nothing else is left.
 * @param {number} chance From 0 up to 1.
 */
export function drawAnswer(answers, avoided, chance) {
  const unwanted = new Set(avoided.slice(Math.max(0, avoided.length - answers.length + 1)));
  const fresh = answers.filter((word) => !unwanted.has(word));
  return fresh[Math.floor(chance * fresh.length)];
}
