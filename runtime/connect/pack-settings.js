/** The numbers of daily puzzles, events and the map. Those of a level are in settings.js. */
export const PACK_SETTINGS = {
  daily: {
    /** Paid once for each date, on the day or later. */
    coins: 25,
    /** How many days before and after today are kept ready for offline play, events too. */
    daysBehind: 31,
    daysAhead: 60,
  },
  /** Paid once, for the last level of an event that names no reward of its own. */
  event: { coins: 300 },
  /** The length of a chapter where the pack names none. */
  chapterLevels: 20,
};
