/** The dates of a pack that has a level for each day. */

const DAY_MS = 86_400_000;
const LONG = new Intl.DateTimeFormat("en-GB", { dateStyle: "full", timeZone: "UTC" });

/**
 * @param {string} start The date of level 1, such as 2026-01-31.
 * @param {number} number
 */
const dateOf = (start, number) => new Date(Date.parse(start) + (number - 1) * DAY_MS);

/** The weekday, day, month and year, in full. @param {Date} date */
const wordsOf = (date) => LONG.format(date).split(/[\s,]+/);

/**
 * Such as "Sat 31 Jan 2026".
 * @param {string} start
 * @param {number} number
 */
export function dayName(start, number) {
  const [weekday, day, month, year] = wordsOf(dateOf(start, number));
  return `${weekday.slice(0, 3)} ${day} ${month.slice(0, 3)} ${year}`;
}

/**
 * The levels of the days that the text names: 2026-12-25, 2026-12, 25 Dec, or December 25, 2026.
 * Null if the text is no date.
 * @param {string} start
 * @param {number[]} numbers
 * @param {string} text
 */
export function levelsOnDate(start, numbers, text) {
  const digits = /^(\d{4})-(\d\d?)(?:-(\d\d?)?)?$/.exec(text.trim());
  if (digits) {
    const parts = digits.slice(1).filter(Boolean);
    const wanted = parts.map((part) => part.padStart(2, "0")).join("-");
    return numbers.filter((number) => dateOf(start, number).toISOString().startsWith(wanted));
  }
  const typed = text.toLowerCase().match(/\d+|\p{L}{3,}/gu) ?? [];
  // A number alone is a level, and letters alone are a word.
  if (!/\d/.test(text) || !/\p{L}{3}/u.test(text) || /level/i.test(text)) return null;
  return numbers.filter((number) => {
    const words = wordsOf(dateOf(start, number)).map((word) => word.toLowerCase());
    return typed.every((part) =>
      words.some((word) =>
        /\d/.test(part) ? Number(word) === Number(part) : word.startsWith(part),
      ),
    );
  });
}
