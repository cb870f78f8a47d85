/**
 * The numbers of Word Connect's rules. Levels are counted as players see them, from 1.
 * Prices and rewards are set under [economy] in levelgen.toml.
 */
export const SETTINGS = {
  /** How many tiles the several-tiles hint reveals, from each level on. */
  severalTiles: [
    { from: 1, tiles: 3 },
    { from: 100, tiles: 4 },
    { from: 500, tiles: 5 },
    { from: 3000, tiles: 6 },
  ],

  /** A shorter try is a slip of the finger, and no miss. */
  shortestWord: 3,

  boosters: {
    from: 15,
    every: 5,
    order: /** @type {const} */ (["ufo", "bomb", "gold", "monster"]),
    ufo: { seconds: 10 },
    /** The fuse is `moves` long, or `movesAWord` for each word if that is more. */
    bomb: { moves: 5, movesAWord: 0.7, extraMoves: 5 },
  },

  /** The level of each tutorial. Bonus words, themes and boosters are taught when they turn up. */
  lessons: { dial: 1, shuffle: 2, random: 4, chosen: 6, several: 8, rocket: 10, wheel: 11 },
  nudgeSeconds: 20,

  backgrounds: { count: 10, levels: 10 },
  /** How many levels are kept ready for offline play. */
  levelsAhead: 100,

  interstitialEvery: 3,
  askForRatingAfter: 22,
};
