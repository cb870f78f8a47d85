/** Every number of Word Connect. Levels are counted as players see them, from 1. */
export const SETTINGS = {
  start: { coins: 500, hints: { random: 2, chosen: 2, several: 2, rocket: 2 } },

  prices: { random: 100, chosen: 200, several: 300, rocket: 200 },
  /** How many tiles the several-tiles hint reveals, from each level on. */
  severalTiles: [
    { from: 1, tiles: 3 },
    { from: 100, tiles: 4 },
    { from: 500, tiles: 5 },
    { from: 3000, tiles: 6 },
  ],
  rocketCoinsATile: 3,

  /** A shorter try is a slip of the finger, and no miss. */
  shortestWord: 3,
  bonus: { words: 50, coins: 20 },
  /** What the first, second... word in a row adds to the level's pay. The last entry repeats. */
  comboCoins: [0, 1, 2, 3],

  boosters: {
    from: 15,
    every: 5,
    order: /** @type {const} */ (["ufo", "bomb", "gold", "monster"]),
    ufo: { seconds: 10, coins: 15 },
    /** The fuse is `moves` long, or `movesAWord` for each word if that is more. */
    bomb: { moves: 5, movesAWord: 0.7, extraMoves: 5, price: 50 },
    gold: { coins: 25 },
    monster: { coins: 10 },
  },

  wheel: {
    hours: 24,
    /** Clockwise from the top, and equally likely. The wheel's picture has eight. */
    slices: /** @type {import("./rules/rewards.js").Prize[]} */ ([
      { item: "coins", count: 25 },
      { item: "random", count: 1 },
      { item: "coins", count: 50 },
      { item: "chosen", count: 1 },
      { item: "coins", count: 100 },
      { item: "rocket", count: 1 },
      { item: "coins", count: 250 },
      { item: "several", count: 1 },
    ]),
  },

  /** The level of each tutorial. Bonus words and boosters are taught when they first turn up. */
  lessons: { dial: 1, shuffle: 2, random: 4, chosen: 6, several: 8, rocket: 10 },
  nudgeSeconds: 20,

  backgrounds: { count: 10, levels: 10 },
  /** How many levels are kept ready for offline play. */
  levelsAhead: 100,

  video: { coins: 20, secondsApart: 40 },
  interstitialEvery: 3,
  askForRatingAfter: 22,
};
