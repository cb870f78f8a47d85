/**
 * The browser's history. A dialog adds a spare entry, which Back uses up to close it. The entry
 * outlives a dialog that is closed otherwise, since removing it would race with the next visit.
 *
 * An entry's state has `from`, the screen that Back leads to, and `isSpare`.
 */

/** A route is a screen's name, and may add details: "connect?day=2026-01-31". */
export const screenOf = (/** @type {string} */ route) => route.split("?")[0];

export class Back {
  /** @type {string | null} The address's hash while the spare entry is the current one. */
  #spareHash = null;
  /** @type {(() => void) | null} Set while `retreat` waits for the browser. */
  #arrived = null;

  /**
   * @param {() => boolean} closeDialog False if there is none that may be closed.
   * @param {() => void} followAddress
   */
  constructor(closeDialog, followAddress) {
    this.#noteEntry();
    addEventListener("popstate", () => {
      const isBackFromSpare = this.#spareHash === location.hash;
      this.#noteEntry();
      if (this.#arrived) this.#arrived();
      else if (!isBackFromSpare) followAddress();
      else if (!closeDialog()) history.back();
    });
  }

  /** Makes the next Back stay on this screen. */
  hold() {
    if (this.#spareHash === null) history.pushState({ ...history.state, isSpare: true }, "");
    this.#noteEntry();
  }

  /**
   * @param {string} route
   * @param {boolean} [replaces] Whether Back is to skip the screen that is being left.
   */
  visit(route, replaces = false) {
    const isSpare = this.#spareHash !== null;
    const from = replaces && !isSpare ? history.state?.from : screenOf(location.hash.slice(1));
    history[replaces || isSpare ? "replaceState" : "pushState"]({ from }, "", `#${route}`);
    this.#noteEntry();
  }

  /**
   * Steps back if the player came from this route's screen, which a visit would enter twice.
   * @param {string} route
   */
  async retreat(route) {
    if (history.state?.from !== screenOf(route)) return;
    await new Promise((resolve) => {
      this.#arrived = () => resolve(null);
      history.go(this.#spareHash === null ? -1 : -2);
    });
    this.#arrived = null;
  }

  #noteEntry() {
    this.#spareHash = history.state?.isSpare ? location.hash : null;
  }
}
