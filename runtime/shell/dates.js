/** Calendar dates. They are the player's local ones, written as 2026-01-31. */

const DAY_MS = 86_400_000;
const CHECK_MS = 1000;

/** @param {Date} moment */
export function localDate(moment) {
  const day = Date.UTC(moment.getFullYear(), moment.getMonth(), moment.getDate());
  return new Date(day).toISOString().slice(0, 10);
}

export const today = () => localDate(new Date());

/** Counts calendar dates and not hours, so summer time cannot skip or repeat one. */
export const dayNumber = (/** @type {string} */ date) => Date.parse(`${date}T00:00Z`) / DAY_MS;

/**
 * @param {string} date
 * @param {number} days
 */
export const addDays = (date, days) =>
  new Date((dayNumber(date) + days) * DAY_MS).toISOString().slice(0, 10);

/** @param {any} text */
export const isDate = (text) =>
  /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(dayNumber(text)) && addDays(text, 0) === text;

/**
 * @param {string} date
 * @param {string} locale
 * @param {Intl.DateTimeFormatOptions} parts
 */
export const dateText = (date, locale, parts) =>
  new Date(date).toLocaleDateString(locale, { ...parts, timeZone: "UTC", calendar: "gregory" });

/**
 * Hears of midnight, and of a clock or time zone that is changed. A timer set for midnight would
 * miss the last two, and stands still while a phone sleeps.
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function watchDate(listener, signal) {
  let known = today();
  const timer = setInterval(() => {
    if (signal.aborted) return clearInterval(timer);
    if (today() === known) return;
    known = today();
    listener();
  }, CHECK_MS);
}
