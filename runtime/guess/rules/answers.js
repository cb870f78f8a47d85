/** Which word is the answer. Dates are local, and written as 2026-01-31. */

const DAY_MS = 86_400_000;

/** @param {Date} moment */
export function localDate(moment) {
  const day = Date.UTC(moment.getFullYear(), moment.getMonth(), moment.getDate());
  return new Date(day).toISOString().slice(0, 10);
}

/** Counts calendar dates and not hours, so summer time cannot skip or repeat one. */
export const dayNumber = (/** @type {string} */ date) => Date.parse(`${date}T00:00Z`) / DAY_MS;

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
