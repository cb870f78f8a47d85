/**
 * The player's totals, challenges and profile. What is shown is the server's last totals plus the
 * rounds that it has not yet answered for. Every change starts from the save, as other tabs share it.
 */

import { afterRound, challengesOn } from "./rules/challenges.js";
import { NO_TOTALS, addRounds, areTotals, factsOf, withEarlier } from "./rules/scoring.js";
import { savedRecord } from "./saves.js";
import { ScoreboardError } from "./scoreboard.js";

/**
 * @typedef {object} Profile
 * @property {string} name
 * @property {string} code
 * @property {number} rank
 * @property {string | null} token Null once the server has stopped taking it.
 * @property {boolean} [isRemoved] The server has no profile with this name and code any more.
 *
 * @typedef {object} Saved
 * @property {Profile | null} profile
 * @property {import("./rules/scoring.js").Totals} totals
 * @property {import("./rules/scoring.js").Totals} earlier Of a guest's rounds that were kept only as
 *   totals. The server cannot score those, so they stay on this device.
 * @property {import("./rules/scoring.js").Facts[]} unsent The oldest first.
 * @property {string[]} counted The ids of the latest rounds.
 * @property {import("./rules/challenges.js").Day | null} day
 * @property {import("./rules/scoring.js").Scored[]} scored What the server gave for the latest.
 * @property {{name: string, secret: string} | null} claim A profile asked for, and not yet got.
 */

/** @type {Saved} */
const NEWCOMER = {
  profile: null,
  totals: NO_TOTALS,
  earlier: NO_TOTALS,
  unsent: [],
  counted: [],
  day: null,
  scored: [],
  claim: null,
};
// Without a profile, this many rounds wait to join one. With a profile, none is ever dropped.
const UNCLAIMED_ROUNDS = 5000;
const COUNTED_IDS = 100;
// Room for the twenty daily words that the server lists, and for the latest free rounds.
const SCORED_ROUNDS = 30;
const [FIRST_RETRY_S, LONGEST_RETRY_S] = [5, 300];

/** Sends `change` when anything it holds has changed. */
export class Player extends EventTarget {
  /** @type {import("../shell/storage.js").SavedRecord<Saved>} */
  #record;
  #settings;
  #signal;
  #sending = Promise.resolve();
  #isQueued = false;
  #retrySeconds = FIRST_RETRY_S;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;

  /**
   * @param {import("./saves.js").Store} store
   * @param {import("./rules/round.js").Settings} settings
   * @param {import("./scoreboard.js").Scoreboard | null} scoreboard
   * @param {AbortSignal} signal Ends the retries.
   */
  constructor(store, settings, scoreboard, signal) {
    super();
    this.#settings = settings;
    this.#signal = signal;
    this.scoreboard = scoreboard;
    this.#record = savedRecord(store, "player", isSaved);
    this.#record.watch(() => this.dispatchEvent(new Event("change")), signal);
    signal.addEventListener("abort", () => clearTimeout(this.#retry));
  }

  get profile() {
    return this.#load().profile;
  }

  get unsent() {
    return this.#load().unsent.length;
  }

  get totals() {
    const { totals, earlier, unsent } = this.#load();
    return withEarlier(addRounds(this.#settings, totals, unsent), earlier);
  }

  /** The name that was last sent for a new profile without success. */
  get claimedName() {
    return this.#load().claim?.name;
  }

  /** @param {string} id */
  scored(id) {
    return this.#load().scored.find((round) => round.id === id);
  }

  /** @param {string} date */
  challenges(date) {
    const { day, scored } = this.#load();
    // The daily word cannot be played twice, so a win on another device counts here too.
    const isWon = scored.some(({ id, won }) => won && id.startsWith("daily-") && id.endsWith(date));
    return challengesOn(this.#settings, day, date).map((challenge) =>
      challenge.kind === "daily" && isWon ? { ...challenge, isDone: true } : challenge,
    );
  }

  /**
   * Counts a round that has ended, once, and gives its points.
   * @param {import("./rules/round.js").Round} round
   * @param {string} today
   */
  count(round, today) {
    const { profile, totals, unsent, counted, day } = this.#load();
    if (counted.includes(round.id)) return 0;
    const before = this.totals.points;
    const waiting = [...unsent, factsOf(round)];
    const settled = waiting.splice(0, profile ? 0 : waiting.length - UNCLAIMED_ROUNDS);
    this.#change({
      totals: addRounds(this.#settings, totals, settled),
      unsent: waiting,
      counted: [...counted, round.id].slice(-COUNTED_IDS),
      day: afterRound(this.#settings, day, today, round),
    });
    return this.totals.points - before;
  }

  /**
   * The secret to send with this name. It is saved first, so that a reply that is lost, even with
   * its page, can be asked for again.
   * @param {string} name
   */
  claim(name) {
    const digits = () => Array.from(crypto.getRandomValues(new Uint32Array(8)), padded).join("");
    const secret = this.#load().claim?.secret ?? digits();
    this.#change({ claim: { name, secret } });
    return secret;
  }

  /**
   * @param {import("./scoreboard.js").SignIn} signIn The server's answer: nothing changes before it.
   * @param {string} code
   */
  signIn({ token, profile: standing }, code) {
    this.#change({
      profile: { name: standing.name, rank: standing.rank, code, token },
      totals: standing,
      earlier: this.#unclaimable(),
      scored: [],
      claim: null,
    });
  }

  /** The part of a guest's totals that the waiting rounds will not bring to a profile. */
  #unclaimable() {
    const { profile, totals, earlier, unsent } = this.#load();
    if (profile) return earlier;
    // The first waiting rounds may owe points to a streak that began before them.
    const [shown, claimed] = [totals, NO_TOTALS].map((t) => addRounds(this.#settings, t, unsent));
    const points = shown.points - claimed.points;
    return { ...totals, points, bestStreak: shown.bestStreak };
  }

  /** The totals stay with the profile. */
  signOut() {
    this.#change({ profile: null, totals: NO_TOTALS, earlier: NO_TOTALS, unsent: [], scored: [] });
  }

  /** Sends the waiting rounds in order, then fetches the totals. Tries again by itself. */
  sync() {
    // However many ask while a server hangs, one more turn serves them all.
    if (this.#isQueued) return this.#sending;
    this.#isQueued = true;
    return (this.#sending = this.#sending.then(() => this.#sendAll()));
  }

  async #sendAll() {
    this.#isQueued = false;
    clearTimeout(this.#retry);
    try {
      while (await this.#sendNext());
      if (await this.#signInAgain()) while (await this.#sendNext());
      this.#retrySeconds = FIRST_RETRY_S;
    } catch (error) {
      if (!(error instanceof ScoreboardError)) throw error;
      if (this.#signal.aborted) return;
      this.#retry = setTimeout(() => this.sync(), (error.waitSeconds || this.#retrySeconds) * 1000);
      this.#retrySeconds = Math.min(2 * this.#retrySeconds, LONGEST_RETRY_S);
    }
  }

  /** Says whether there may be more to do. */
  async #sendNext() {
    const before = this.#load();
    const [token, facts] = [before.profile?.token, before.unsent.at(0)];
    if (!this.scoreboard || !token) return false;
    const call = facts ? this.scoreboard.send(token, facts) : this.scoreboard.account(token);
    const reply = await call.catch((/** @type {ScoreboardError} */ error) => {
      if (error.reason === "unknown_token" || error.reason === "bad_round") return error.reason;
      throw error;
    });
    const { profile, totals, unsent, scored } = this.#load();
    const isLate = unsent.at(0)?.id !== facts?.id || totals.played !== before.totals.played;
    if (profile?.token !== token || isLate) return true; // another tab has moved on
    if (reply === "unknown_token") this.#change({ profile: { ...profile, token: null } });
    // A round that the server will never take must not hold up those behind it.
    else if (reply === "bad_round") this.#change({ unsent: unsent.slice(1) });
    else {
      const { name, rank } = reply.profile;
      const news = scoredIn(reply, facts);
      const older = scored.filter(({ id }) => !news.some((round) => round.id === id));
      this.#change({
        profile: { ...profile, name, rank },
        totals: reply.profile,
        unsent: unsent.slice(1),
        scored: [...older, ...news].slice(-SCORED_ROUNDS),
      });
    }
    return Boolean(facts);
  }

  /** A token stops working when its device is signed out or its profile is gone. The code tells. */
  async #signInAgain() {
    const before = this.profile;
    if (!this.scoreboard || !before || before.token || before.isRemoved) return false;
    const reply = await this.scoreboard.recover(before.name, before.code).catch((error) => {
      if (error.reason !== "wrong_code") throw error;
    });
    const { profile } = this;
    if (profile?.code !== before.code || profile.token) return true; // the player has moved on
    if (reply) this.signIn(reply, profile.code);
    else this.#change({ profile: { ...profile, isRemoved: true } });
    return true;
  }

  /** @returns {Saved} */
  #load() {
    return { ...NEWCOMER, ...this.#record.load() };
  }

  /** @param {Partial<Saved>} changes */
  #change(changes) {
    this.#record.save({ ...this.#load(), ...changes });
    this.dispatchEvent(new Event("change"));
  }
}

const padded = (/** @type {number} */ number) => number.toString(16).padStart(8, "0");

/**
 * The rounds whose points a reply gives.
 * @param {Partial<import("./scoreboard.js").Receipt & import("./scoreboard.js").Account>} reply
 * @param {import("./rules/scoring.js").Facts} [sent]
 */
function scoredIn({ dailies = [], points = 0, repeat }, sent) {
  if (!sent) return dailies;
  // These points may be another device's. The list of daily words, which is fetched next, tells.
  return repeat && sent.id.startsWith("daily-") ? [] : [{ ...sent, points }];
}

/** @param {any} saved */
const isSaved = ({ profile, totals, earlier = NO_TOTALS, unsent, counted, day, scored = [] }) =>
  (profile === null || typeof profile.name === "string") &&
  [totals, earlier].every(areTotals) &&
  unsent.every((/** @type {any} */ facts) => Number.isInteger(facts.rows)) &&
  Array.isArray(counted) &&
  scored.every((/** @type {any} */ round) => Number.isInteger(round.points)) &&
  (day === null || Array.isArray(day.done));
