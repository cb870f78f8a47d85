/**
 * Queues the game's events and sends them in batches to `levelgen serve --collect`.
 *
 * A batch gets a random id and is stored before it is sent, so a resend counts once. The queue is
 * read again for every change, since tabs share it. It is no part of a save.
 *
 * @typedef {Omit<import("../host.js").TrackedEvent, "time" | "language">} Report
 * @typedef {{id: string, made: number, events: Report[]}} Batch
 * @typedef {{format: number, waiting: Report[], batch: Batch | null}} Queue
 */

const FORMAT = 1;
const BATCH_EVENTS = 100;
const MOST_WAITING = 2000;
const [SEND_AFTER_MS, LONGEST_WAIT_MS, TIMEOUT_MS] = [30_000, 15 * 60_000, 15_000];
// The server forgets a batch's id a few days later, and could then count it again.
const GIVE_UP_MS = 30 * 24 * 3600_000;

export class Outbox {
  #key;
  #address = "";
  /** @type {Queue | null} Holds the queue while localStorage refuses it. */
  #unsaved = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isSending = false;
  #failures = 0;

  /** @param {string} key In localStorage. */
  constructor(key) {
    this.#key = key;
  }

  get isOpen() {
    return Boolean(this.#address);
  }

  /** Without an address, nothing is stored or sent. */
  open(/** @type {string | undefined} */ address) {
    if (!address || this.isOpen) return;
    this.#address = address;
    addEventListener("online", () => this.send());
    // A player who quits may never come back, so the queue goes out as the page is hidden.
    document.addEventListener("visibilitychange", () => this.send());
    this.send();
  }

  /** The time stays on the device, and so do the events that the server does not count. */
  add(/** @type {import("../host.js").TrackedEvent} */ tracked) {
    const { event, pack, variant, level, board, seconds, hints, word } = tracked;
    if (!this.isOpen || event === "level_left") return;
    const queue = this.#read();
    const report = { event, pack, variant, level, board, seconds, hints, word };
    this.#write({ ...queue, waiting: [...queue.waiting, report].slice(-MOST_WAITING) });
    this.#sendAfter(SEND_AFTER_MS);
  }

  /** Sends batches until none is left or one fails. */
  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (let batch = this.#nextBatch(); batch; batch = this.#nextBatch()) {
      if (!(await this.#post(batch))) {
        this.#sendAfter(Math.min(SEND_AFTER_MS * 2 ** ++this.#failures, LONGEST_WAIT_MS));
        break;
      }
      this.#failures = 0;
      const queue = this.#read();
      if (queue.batch?.id === batch.id) this.#write({ ...queue, batch: null });
    }
    this.#isSending = false;
  }

  #sendAfter(/** @type {number} */ milliseconds) {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.send();
    }, milliseconds);
  }

  #nextBatch() {
    const { waiting, batch } = this.#read();
    if (batch && Date.now() - batch.made < GIVE_UP_MS) return batch;
    if (!waiting.length) return null;
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const next = { id, made: Date.now(), events: waiting.slice(0, BATCH_EVENTS) };
    this.#write({ format: FORMAT, waiting: waiting.slice(BATCH_EVENTS), batch: next });
    return next;
  }

  /** Says whether the batch is done with: it is counted, or it never can be. */
  async #post(/** @type {Batch} */ { id, events }) {
    try {
      const response = await fetch(this.#address, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ id, events }),
        credentials: "omit",
        referrerPolicy: "no-referrer",
        keepalive: true,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      // A hotel's login page also answers with status 200.
      const reply = await response.json();
      if (response.ok) return Number.isInteger(reply.counted);
      return reply.error === "bad_batch" || response.status === 413;
    } catch {
      return false;
    }
  }

  /** @returns {Queue} */
  #read() {
    if (this.#unsaved) return this.#unsaved;
    try {
      const stored = JSON.parse(localStorage.getItem(this.#key) ?? "");
      if (stored.format === FORMAT && Array.isArray(stored.waiting)) return stored;
    } catch {
      // A queue that is missing or damaged starts empty.
    }
    return { format: FORMAT, waiting: [], batch: null };
  }

  #write(/** @type {Queue} */ queue) {
    try {
      localStorage.setItem(this.#key, JSON.stringify(queue));
      this.#unsaved = null;
    } catch {
      this.#unsaved = queue;
      this.#forgetStored();
    }
  }

  /** An older queue that stayed stored would be sent again under new ids. */
  #forgetStored() {
    try {
      localStorage.removeItem(this.#key);
    } catch {
      // Storage is blocked, so it holds nothing.
    }
  }
}
