/**
 * The browser's history. A dialog adds a spare entry, which Back uses up to close it. The entry
 * outlives a dialog that is closed otherwise, since removing it would race with the next visit.
 */

const SPARE = "spare";

export class Back {
  /** @type {string | null} The address's hash while the spare entry is the current one. */
  #spareHash = null;

  /**
   * @param {() => boolean} closeDialog False if there is none that may be closed.
   * @param {() => void} followAddress
   */
  constructor(closeDialog, followAddress) {
    this.#noteEntry();
    addEventListener("popstate", () => {
      const isBackFromSpare = this.#spareHash === location.hash;
      this.#noteEntry();
      if (!isBackFromSpare) followAddress();
      else if (!closeDialog()) history.back();
    });
  }

  /** Makes the next Back stay on this screen. */
  hold() {
    if (this.#spareHash === null) history.pushState(SPARE, "");
    this.#noteEntry();
  }

  /**
   * @param {string} route
   * @param {boolean} [replaces] Whether Back is to skip the screen that is being left.
   */
  visit(route, replaces = false) {
    const isNewEntry = this.#spareHash === null && !replaces;
    history[isNewEntry ? "pushState" : "replaceState"](null, "", `#${route}`);
    this.#noteEntry();
  }

  #noteEntry() {
    this.#spareHash = history.state === SPARE ? location.hash : null;
  }
}
