/** The switches that both games share. */

const DEFAULTS = { language: "", sound: true, animations: true, contrast: false };

/** @typedef {typeof DEFAULTS} Choices */

export class Preferences {
  /** @type {import("./storage.js").SavedRecord<Partial<Choices>>} */
  #record;

  /** @param {import("./storage.js").Store} store */
  constructor(store) {
    this.#record = store.record("preferences", 1, (data) => typeof data.language === "string");
    /** @type {Readonly<Choices>} */
    this.current = { ...DEFAULTS, ...this.#record.load() };
    this.#apply();
  }

  /** @param {Partial<Choices>} changes */
  set(changes) {
    this.current = { ...this.current, ...changes };
    this.#record.save(this.current);
    this.#apply();
  }

  #apply() {
    document.documentElement.classList.toggle("still", !this.current.animations);
    document.documentElement.classList.toggle("contrast", this.current.contrast);
  }
}
