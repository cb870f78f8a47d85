/** Points and totals. levelgen/server/scoreboard/scoring.py gives the same, and has the last word. */

/**
 * @typedef {import("./round.js").Settings} Settings
 *
 * @typedef {object} Facts All that the scoreboard is told of a round.
 * @property {string} id
 * @property {string} difficulty
 * @property {boolean} won
 * @property {number} rows
 * @property {number} milliseconds
 *
 * @typedef {Facts & {points: number}} Scored A round as the scoreboard has counted it.
 *
 * @typedef {object} Totals
 * @property {number} points
 * @property {number} played
 * @property {number} streak
 * @property {number} bestStreak
 * @property {number[]} winsByRows
 */

// Binary fractions can leave an exact half just short, and halves round up.
const HALF = 0.5 + 1e-9;

/** @type {Totals} */
export const NO_TOTALS = { points: 0, played: 0, streak: 0, bestStreak: 0, winsByRows: [] };

/**
 * @param {import("./round.js").Round} round
 * @returns {Facts}
 */
export function factsOf({ id, difficulty, outcome, guesses, milliseconds }) {
  return { id, difficulty, won: outcome === "won", rows: guesses.length, milliseconds };
}

/**
 * What a round that is over has added, and why if a win has added nothing.
 * @param {Settings} settings
 * @param {import("./round.js").Round} round
 * @param {Scored} [scored] What the scoreboard holds under the round's id.
 * @returns {{points: number, reason?: "counted" | "quick" | "last_row"}}
 */
export function award(settings, round, scored) {
  const { won, rows, milliseconds } = factsOf(round);
  const isAnother =
    scored && (scored.won !== won || scored.rows !== rows || scored.milliseconds !== milliseconds);
  if (isAnother || round.outcome === "elsewhere") return { points: 0, reason: "counted" };
  const { points } = scored ?? round;
  if (points || !won) return { points };
  if (milliseconds < settings.minimumSeconds * 1000) return { points, reason: "quick" };
  return rows === settings.rows ? { points, reason: "last_row" } : { points };
}

/**
 * @param {Settings} settings
 * @param {Omit<Facts, "id">} facts
 * @param {number} streak The wins in a row before this round.
 */
export function pointsFor(settings, { difficulty, won, rows, milliseconds }, streak) {
  const rules = settings.difficulties[difficulty];
  if (!won || !rules || milliseconds < settings.minimumSeconds * 1000) return 0;
  let base = (settings.rows - rows) * rules.multiplier;
  base += (rows - 1) * (rules.pointsPerWrongRow ?? 0);
  if (rules.seconds && rules.secondsPerPoint) {
    base += Math.floor((rules.seconds * 1000 - milliseconds) / (rules.secondsPerPoint * 1000));
  }
  const bonus = settings.streakBonus * Math.sqrt(Math.min(streak, settings.streakCap));
  return Math.floor(base * (1 + bonus) + HALF);
}

/**
 * @param {Settings} settings
 * @param {Totals} totals
 * @param {Facts[]} rounds In the order of play.
 * @returns {Totals}
 */
export function addRounds(settings, totals, rounds) {
  let { points, streak, bestStreak } = totals;
  const winsByRows = Array.from({ length: settings.rows }, (_, i) => totals.winsByRows[i] ?? 0);
  for (const facts of rounds) {
    points += pointsFor(settings, facts, streak);
    streak = facts.won ? streak + 1 : 0;
    bestStreak = Math.max(bestStreak, streak);
    if (facts.won && facts.rows <= settings.rows) winsByRows[facts.rows - 1]++;
  }
  return { points, played: totals.played + rounds.length, streak, bestStreak, winsByRows };
}

/**
 * @param {Totals} totals
 * @param {Totals} earlier Of other rounds, whose streak is over.
 * @returns {Totals}
 */
export const withEarlier = (totals, earlier) => ({
  points: totals.points + earlier.points,
  played: totals.played + earlier.played,
  streak: totals.streak,
  bestStreak: Math.max(totals.bestStreak, earlier.bestStreak),
  winsByRows: totals.winsByRows.map((wins, row) => wins + (earlier.winsByRows[row] ?? 0)),
});

/** @param {any} totals */
export const areTotals = (totals) =>
  Array.isArray(totals?.winsByRows) &&
  [totals.points, totals.played, totals.streak, totals.bestStreak, ...totals.winsByRows].every(
    Number.isInteger,
  );
