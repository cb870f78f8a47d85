/** The round being played: applies moves, saves after each, and counts the round when it ends. */

import { today } from "./game.js";
import { isUnderWay, millisecondsLeft, passTime, playedElsewhere } from "./rules/round.js";
import { TabMemory } from "./saves.js";
import { Table, dailyId } from "./table.js";

/**
 * @typedef {import("./rules/round.js").Round} Round
 * @typedef {import("./table.js").Mode} Mode
 */

export class Session {
  #game;
  #tables;
  /** Those of every language, where a clock may be running out of sight. */
  #allTables;
  /** The time until which no such clock can run out. */
  #nextExpiry = 0;
  /** The mode and the date on which it was taken up. A new date brings a new daily word. */
  #lastMode = new TabMemory("mode");
  #modeDate = "";

  /**
   * @param {import("./game.js").Game} game
   * @param {() => void} changedElsewhere Called once another tab's move has been taken over.
   * @param {AbortSignal} signal
   */
  constructor(game, changedElsewhere, signal) {
    const { app, settings, content } = game;
    this.#game = game;
    const tablesOf = (/** @type {string} */ language) => ({
      daily: new Table(app.store, settings, { ...content, language }, "daily"),
      free: new Table(app.store, settings, { ...content, language }, "free"),
    });
    this.#tables = tablesOf(content.language);
    this.#allTables = app.site.languages.flatMap(({ code }) => Object.values(tablesOf(code)));
    const [lastMode, date] = this.#lastMode.get()?.split(" ") ?? [];
    if (date === today()) this.#modeDate = date;
    const isKept = this.#modeDate || this.#tables[/** @type {Mode} */ (lastMode)]?.underWay();
    /** @type {Mode} */
    this.mode = isKept ? /** @type {Mode} */ (lastMode) : this.#firstMode();
    this.round = this.#current();
    for (const { mode, watch } of Object.values(this.#tables)) {
      watch(() => mode === this.mode && this.#catchUp() && changedElsewhere(), signal);
    }
  }

  get isUnderWay() {
    return isUnderWay(this.#game.settings, this.round);
  }

  /** Whether the round was begun in another tab, or on an earlier visit. */
  get isFromElsewhere() {
    return this.isUnderWay && this.#joined.get() !== this.round.id;
  }

  /** Whether today's word is still to be played, on any of the profile's devices. */
  get isDailyOpen() {
    const id = dailyId(this.#game.content.language, today());
    return !this.#tables.daily.find(id)?.outcome && !this.#game.player.scored(id);
  }

  /** Today's word comes first, unless the player has chosen free play over it today. */
  get nextMode() {
    const isPassedOver = this.mode === "free" && this.#modeDate === today();
    return this.isDailyOpen && !isPassedOver ? "daily" : "free";
  }

  /** From now on, a reload of this tab comes back to this round without a question. */
  join() {
    this.#lastMode.set(`${this.mode} ${this.mode === "daily" ? today() : this.#modeDate}`);
    this.#joined.set(this.round.id);
  }

  /** Takes up the round that this mode has now, for today and for the chosen difficulty. */
  open(mode = this.mode) {
    if (mode !== this.mode) this.#modeDate = today();
    this.mode = mode;
    this.round = this.#current();
    this.#nextExpiry = 0;
  }

  /** Goes on from a round that is over. */
  next() {
    this.open(this.nextMode);
    if (this.mode === "free" && this.round.outcome) {
      this.round = this.#tables.free.deal(today(), this.#game.options.current.difficulty);
    }
  }

  /** Ends a daily word that the scoreboard has from another device, and says whether it did. */
  followScoreboard() {
    const { player } = this.#game;
    if (this.round.outcome || !player.scored(this.round.id)) return false;
    this.#catchUp(); // it may have been another tab
    const scored = player.scored(this.round.id);
    if (scored) this.round = this.#tables[this.mode].save(playedElsewhere(this.round, scored));
    return true;
  }

  /** Lets time pass. Only the end of a round needs saving: the rest follows from the last move. */
  tick() {
    const later = passTime(this.#game.settings, this.round, Date.now());
    if (later.outcome && !this.round.outcome) this.move((round) => round);
    else this.round = later;
  }

  /** Counts the timed rounds that have run out in another mode or language, and says if any did. */
  endExpiredRounds() {
    const { settings, player } = this.#game;
    const now = Date.now();
    if (now < this.#nextExpiry) return false;
    this.#nextExpiry = Infinity;
    let hasEnded = false;
    for (const table of this.#allTables) {
      const saved = table.underWay();
      if (!saved || saved.id === this.round.id) continue;
      const round = passTime(settings, saved, now);
      if (round.outcome) {
        table.save({ ...round, points: player.count(round, today()) });
        hasEnded = true;
      } else {
        const left = millisecondsLeft(settings, round) ?? Infinity;
        this.#nextExpiry = Math.min(this.#nextExpiry, now + left);
      }
    }
    if (hasEnded) player.sync();
    return hasEnded;
  }

  /** @param {(round: Round) => Round} move */
  move(move) {
    const { settings, player } = this.#game;
    this.#catchUp();
    if (this.round.outcome) return;
    let round = move(passTime(settings, this.round, Date.now()));
    if (round.outcome) round = { ...round, points: player.count(round, today()) };
    this.round = this.#tables[this.mode].save(round);
    this.join();
    if (round.outcome) player.sync();
  }

  /** Takes over what other tabs have saved, and says whether the board looks different for it. */
  #catchUp() {
    const [shown, table] = [this.round, this.#tables[this.mode]];
    const saved = table.find(shown.id) ?? this.#current();
    const untimed = (/** @type {Round} */ round) =>
      JSON.stringify({ ...round, milliseconds: 0, clockReadAt: 0 });
    if (untimed(saved) === untimed(shown)) return false;
    this.round = saved;
    return true;
  }

  /** A visit begins with a round that is under way, or else with the daily word if it is open. */
  #firstMode() {
    const { daily, free } = this.#tables;
    if (daily.underWay()) return "daily";
    return free.underWay() || !this.isDailyOpen ? "free" : "daily";
  }

  #current(mode = this.mode) {
    return this.#tables[mode].current(today(), this.#game.options.current.difficulty);
  }

  get #joined() {
    return new TabMemory(`${this.#game.content.language}/${this.mode}`);
  }
}
