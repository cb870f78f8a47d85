import { host } from "../host.js";
import { rowsOf } from "./rules/level.js";
import { askHost } from "./services.js";

/** @typedef {import("./rules/save.js").Round} Round */

const BOARD_ID_BYTES = 6;

/**
 * Names a board, wherever it is moved to. Plain HTTP has no digests, and gives no name.
 * @param {import("./rules/level.js").Level} level
 */
export async function boardIdOf(level) {
  if (!crypto.subtle) return undefined;
  const rows = new TextEncoder().encode(rowsOf(level).join("/"));
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", rows), 0, BOARD_ID_BYTES);
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Tells the host how a level goes. Previews and replays would skew the results, so they are silent. */
export class Tracker {
  #course;
  #board;
  #outbox;
  /** @type {number | null} On a clock that the player cannot set. Null while the level is unseen. */
  #since = null;

  /**
   * @param {import("../shell/app.js").App} app
   * @param {import("./course.js").Course} course
   * @param {string} [board] From `boardIdOf`.
   */
  constructor(app, course, board) {
    this.#course = course;
    this.#board = board;
    this.#outbox = app.outbox.isOpen && !app.isForChildren ? app.outbox : null;
    this.isOn =
      Boolean(host.track ?? this.#outbox) && !app.preview && course.place.kind !== "replay";
  }

  get isTiming() {
    return this.#since !== null;
  }

  resume() {
    if (this.isOn) this.#since ??= performance.now();
  }

  /** The seconds on the screen since the last call. */
  lap() {
    const since = this.#since;
    if (since === null) return 0;
    this.#since = performance.now();
    return (this.#since - since) / 1000;
  }

  started() {
    this.#send("level_started", {});
  }

  /** @param {string} word */
  refused(word) {
    this.#send("word_refused", { word });
  }

  /**
   * @param {"level_finished" | "level_left"} event
   * @param {Round} round
   */
  ended(event, { seconds = 0, spent }) {
    this.#since = null;
    this.#send(event, { seconds: Math.round(seconds * 10) / 10, hints: spent.length });
  }

  /**
   * @param {import("../host.js").TrackedEvent["event"]} event
   * @param {{seconds?: number, hints?: number, word?: string}} details
   */
  #send(event, details) {
    if (!this.isOn) return;
    const { pack, base, number: level } = this.#course;
    const variant = pack === base ? null : pack.name;
    const time = new Date().toISOString();
    const where = { language: pack.language, pack: base.name, variant, level, board: this.#board };
    this.#outbox?.add({ event, ...where, time, ...details });
    askHost(() => host.track?.({ event, ...where, time, ...details }));
  }
}
