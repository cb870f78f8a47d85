/** The numbers of daily puzzles, events and the map. Those of a level are in settings.js. */
export const PACK_SETTINGS = {
  daily: {
    /** How many days before and after today are kept ready for offline play, events too. */
    daysBehind: 31,
    daysAhead: 60,
  },
  /** The length of a chapter where the pack names none. */
  chapterLevels: 20,
};
