import { scramble, unscramble } from "./rules/scramble.js";

const FORMAT = 1;

/** @typedef {Pick<import("../shell/storage.js").Store, "record">} Store */

/**
 * One of the game's records in the shared store. None is kept in clear.
 * @template T
 * @param {Store} store
 * @param {string} name
 * @param {(data: any) => boolean} isSound
 * @returns {import("../shell/storage.js").SavedRecord<T>}
 */
export function savedRecord(store, name, isSound) {
  // A record is read far more often than it changes.
  let last = { text: "", data: /** @type {any} */ (undefined) };
  const read = (/** @type {string} */ text) =>
    (last = text === last.text ? last : { text, data: unscramble(text) }).data;
  /** @type {import("../shell/storage.js").SavedRecord<string>} */
  const record = store.record(`guess/${name}`, FORMAT, (text) => isSound(read(text)));
  return {
    load: () => {
      const text = record.load();
      return text === null ? null : read(text);
    },
    save: (data) => record.save(scramble(data, Math.floor(Math.random() * 2 ** 32))),
    watch: record.watch,
  };
}

/** Which round this tab is playing. A reload keeps it, and another tab starts without it. */
export class TabMemory {
  /** @type {Map<string, string>} All there is where the browser refuses storage. */
  static #visit = new Map();
  #key;

  /** @param {string} name */
  constructor(name) {
    this.#key = `levelgen${new URL("./", import.meta.url).pathname}${name}`;
  }

  get() {
    try {
      return TabMemory.#visit.get(this.#key) ?? sessionStorage.getItem(this.#key);
    } catch {
      return null;
    }
  }

  /** @param {string} value */
  set(value) {
    TabMemory.#visit.set(this.#key, value);
    try {
      sessionStorage.setItem(this.#key, value);
    } catch {
      // After a reload the game asks, as it would in another tab.
    }
  }
}
