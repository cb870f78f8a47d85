/** Which daily puzzle and which events a date has. */

import { addDays, dayNumber } from "../../shell/dates.js";

const WEEK = 7;

/**
 * The calendar and level of a date, or null before the first calendar starts. One that has run out
 * goes round again in whole weeks, so that Monday stays the easiest.
 * @template {{start: string, levels: number}} Calendar
 * @param {Calendar[]} calendars
 * @param {string} date
 */
export function puzzleOn(calendars, date) {
  const begun = calendars
    .map((calendar) => ({ calendar, day: dayNumber(date) - dayNumber(calendar.start) }))
    .filter(({ day }) => day >= 0)
    .sort((a, b) => a.day - b.day);
  if (!begun.length) return null;
  const { calendar, day } = begun.find(({ calendar, day }) => day < calendar.levels) ?? begun[0];
  const cycle = calendar.levels - (calendar.levels % WEEK) || calendar.levels;
  return { calendar, number: (day < calendar.levels ? day : day % cycle) + 1 };
}

/**
 * The days in a row that were solved on time. Today's may still be to come.
 * @param {import("./save.js").Diary["solved"]} solved
 * @param {string} today
 */
export function streakOf(solved, today) {
  const last = solved[today] === "on time" ? today : addDays(today, -1);
  let streak = 0;
  while (solved[addDays(last, -streak)] === "on time") streak++;
  return streak;
}

/**
 * How many goals of `days` in a row were reached by solving this date. Yesterday's puzzle may be
 * finished after today's, and then joins two streaks.
 * @param {import("./save.js").Diary["solved"]} solved
 * @param {string} date
 * @param {number} days
 */
export function goalsReached(solved, date, days) {
  if (solved[date] !== "on time") return 0;
  const before = streakOf(solved, date) - 1;
  let after = 0;
  while (solved[addDays(date, after + 1)] === "on time") after++;
  const goalsIn = (/** @type {number} */ streak) => Math.floor(streak / days);
  return goalsIn(before + 1 + after) - goalsIn(before) - goalsIn(after);
}

/**
 * How many days an event still runs, with this one. It is 0 outside its dates.
 * @param {{start: string, end: string}} event
 * @param {string} date
 */
export const daysLeft = ({ start, end }, date) =>
  start <= date && date <= end ? dayNumber(end) - dayNumber(date) + 1 : 0;

/**
 * An event with the dates of the run that is on or is next. `key` tells a yearly event's runs
 * apart, so that each has its own progress and reward.
 * @template {{name: string, start: string, end: string, yearly?: boolean}} Event
 * @param {Event} event
 * @param {string} date
 * @returns {Event & {key: string}}
 */
export function seasonOn(event, date) {
  if (!event.yearly || date <= event.end) return { ...event, key: event.name };
  const years = yearOf(date) - yearOf(event.end) + Number(date.slice(4) > event.end.slice(4));
  const [start, end] = [event.start, event.end].map((day) => yearOf(day) + years + day.slice(4));
  return { ...event, start, end, key: `${event.name}/${yearOf(start)}` };
}

const yearOf = (/** @type {string} */ date) => Number(date.slice(0, 4));
