/** The switches that both games share. */

const DEFAULTS = { language: "", sound: true, animations: true, contrast: false };

/** @typedef {typeof DEFAULTS} Choices */

export class Preferences {
  /** @type {import("./storage.js").SavedRecord<Partial<Choices>>} */
  #record;
  /** @type {Readonly<Choices>} */
  current = DEFAULTS;

  /** @param {import("./storage.js").Store} store */
  constructor(store) {
    this.#record = store.record("preferences", 1, (data) => typeof data.language === "string");
    this.#load();
    this.#record.watch(() => this.#load(), new AbortController().signal);
  }

  /** @param {Partial<Choices>} changes */
  set(changes) {
    // From the save, which another tab may have changed.
    this.current = { ...this.current, ...this.#record.load(), ...changes };
    this.#record.save(this.current);
    this.#apply();
  }

  #load() {
    this.current = { ...DEFAULTS, ...this.#record.load() };
    this.#apply();
  }

  #apply() {
    document.documentElement.classList.toggle("still", !this.current.animations);
    document.documentElement.classList.toggle("contrast", this.current.contrast);
  }
}
