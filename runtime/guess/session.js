/** The round being played: applies moves, saves after each, and counts the round when it ends. */

import { today } from "./game.js";
import { isUnderWay, passTime } from "./rules/round.js";
import { TabMemory } from "./saves.js";
import { Table } from "./table.js";

/**
 * @typedef {import("./rules/round.js").Round} Round
 * @typedef {import("./table.js").Mode} Mode
 */

export class Session {
  #game;
  #tables;
  #lastMode = new TabMemory("mode");

  /**
   * @param {import("./game.js").Game} game
   * @param {() => void} changedElsewhere Called once another tab's move has been taken over.
   * @param {AbortSignal} signal
   */
  constructor(game, changedElsewhere, signal) {
    const { app, settings, content } = game;
    this.#game = game;
    const table = (/** @type {Mode} */ mode) => new Table(app.store, settings, content, mode);
    this.#tables = { daily: table("daily"), free: table("free") };
    /** @type {Mode} */
    this.mode = /** @type {Mode | null} */ (this.#lastMode.get()) ?? this.#firstMode();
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

  /** From now on, a reload of this tab comes back to this round without a question. */
  join() {
    this.#lastMode.set(this.mode);
    this.#joined.set(this.round.id);
  }

  /** Takes up the round that this mode has now, for today and for the chosen difficulty. */
  open(mode = this.mode) {
    this.mode = mode;
    this.round = this.#current();
  }

  /** Goes on from a round that is over. */
  next() {
    const isOldDaily = this.mode === "daily" && this.round.date !== today();
    this.open(isOldDaily ? "daily" : "free");
    if (this.mode === "free" && this.round.outcome) {
      this.round = this.#tables.free.deal(today(), this.#game.options.current.difficulty);
    }
  }

  /** Lets time pass. Only the end of a round needs saving: the rest follows from the last move. */
  tick() {
    const later = passTime(this.#game.settings, this.round, Date.now());
    if (later.outcome && !this.round.outcome) this.move((round) => round);
    else this.round = later;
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
    return free.underWay() || this.#current("daily").outcome ? "free" : "daily";
  }

  #current(mode = this.mode) {
    return this.#tables[mode].current(today(), this.#game.options.current.difficulty);
  }

  get #joined() {
    return new TabMemory(`${this.#game.content.language}/${this.mode}`);
  }
}
