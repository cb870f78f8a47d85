/** The player's choices in this game. The switches that both games have are the shell's. */

import { savedRecord } from "./saves.js";

export const KEYBOARDS = ["language", "alphabet", "hidden"];

/**
 * @typedef {object} Choices
 * @property {string} difficulty
 * @property {string} keyboard
 * @property {boolean} helpSeen
 */

export class Options {
  /** @type {import("../shell/storage.js").SavedRecord<Partial<Choices>>} */
  #record;
  #settings;

  /**
   * @param {import("./saves.js").Store} store
   * @param {import("./rules/round.js").Settings} settings
   */
  constructor(store, settings) {
    this.#settings = settings;
    this.#record = savedRecord(store, "options", (data) => Object.keys(data).length > 0);
    this.watch = this.#record.watch;
  }

  /** @returns {Choices} */
  get current() {
    const { difficulty = "", keyboard = "", helpSeen = false } = this.#record.load() ?? {};
    const { difficulties, defaultDifficulty } = this.#settings;
    return {
      difficulty: difficulty in difficulties ? difficulty : defaultDifficulty,
      keyboard: KEYBOARDS.includes(keyboard) ? keyboard : KEYBOARDS[0],
      helpSeen,
    };
  }

  /** @param {Partial<Choices>} changes */
  set(changes) {
    this.#record.save({ ...this.#record.load(), ...changes });
  }
}
