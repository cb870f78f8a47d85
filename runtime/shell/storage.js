/**
 * Saves. Each record is written twice: to localStorage, which is synchronous and so survives a
 * closed tab, and to IndexedDB, which has far more room. The newest sound copy wins.
 *
 * @typedef {{format: number, revision: number, data: any}} Envelope
 * @typedef {"storage.full" | "storage.newer"} Trouble
 */

/**
 * @template T
 * @typedef {object} SavedRecord
 * @property {() => T | null} load Null when there is no sound copy.
 * @property {(data: T) => void} save Never throws.
 * @property {(listener: () => void, signal: AbortSignal) => void} watch Hears other tabs' saves.
 */

const TABLE = "saves";
// A record is padded to a multiple of this, so it can still grow once localStorage is full.
const BLOCK = 2048;
// Some browsers never answer a request to open IndexedDB.
const OPEN_TIMEOUT_MS = 3000;

export class Store {
  /** @type {Map<string, string>} What IndexedDB holds, and all there is in a preview. */
  #mirror = new Map();
  /** @type {IDBDatabase | null} */
  #database = null;
  #prefix;
  #lasting;
  #report;

  /**
   * @param {string} prefix Keeps apart two games on one origin.
   * @param {boolean} lasting False keeps everything in memory and reads no real save.
   * @param {(trouble: Trouble) => void} report
   */
  constructor(prefix, lasting, report) {
    this.#prefix = prefix;
    this.#lasting = lasting;
    this.#report = report;
  }

  async open() {
    if (!this.#lasting) return;
    // An installed app is granted this without a question, and is then spared by clean-ups.
    if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist?.();
    const timeout = new Promise((resolve) => setTimeout(resolve, OPEN_TIMEOUT_MS));
    await Promise.race([this.#readMirror().catch(() => {}), timeout]);
  }

  /**
   * @template T
   * @param {string} name
   * @param {number} format A save with a higher one is reported and left untouched.
   * @param {(data: any) => boolean} isSound A copy that fails this, or throws, counts as damaged.
   * @returns {SavedRecord<T>}
   */
  record(name, format, isSound) {
    const key = this.#prefix + name;
    const unsaved = `${key} (this visit)`;
    const isUsable = (/** @type {Envelope} */ copy) => attempt(() => isSound(copy.data));
    const isNewer = () => this.#copies(key).some((copy) => copy.format > format);
    return {
      load: () => {
        if (isNewer()) this.#report("storage.newer");
        return this.#copies(isNewer() ? unsaved : key).find(isUsable)?.data ?? null;
      },
      save: (data) => {
        const revision = (this.#copies(key)[0]?.revision ?? 0) + 1;
        const text = JSON.stringify({ format, revision, data });
        if (isNewer()) this.#mirror.set(unsaved, text);
        else this.#write(key, text);
      },
      watch: (listener, signal) => {
        if (!this.#lasting) return;
        addEventListener("storage", (event) => event.key === key && listener(), { signal });
      },
    };
  }

  /** @returns {Envelope[]} The newest first. */
  #copies(/** @type {string} */ key) {
    const local = this.#lasting ? attempt(() => localStorage.getItem(key)) : null;
    return [local, this.#mirror.get(key)]
      .map((text) => attempt(() => JSON.parse(text ?? "")))
      .filter((copy) => Number.isInteger(copy?.format) && Number.isSafeInteger(copy.revision))
      .sort((a, b) => b.revision - a.revision);
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  #write(key, text) {
    this.#mirror.set(key, text);
    if (!this.#lasting) return;
    const put = (/** @type {string} */ value) =>
      attempt(() => (localStorage.setItem(key, value), true));
    const written = put(text.padEnd(Math.ceil(text.length / BLOCK + 0.5) * BLOCK)) || put(text);
    this.#writeMirror(key, text).catch(() => written || this.#report("storage.full"));
  }

  async #readMirror() {
    const opening = indexedDB.open(this.#prefix);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "key" });
    const database = await result(opening);
    for (const row of await result(database.transaction(TABLE).objectStore(TABLE).getAll())) {
      if (!this.#mirror.has(row.key)) this.#mirror.set(row.key, row.text);
    }
    this.#database = database;
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  async #writeMirror(key, text) {
    if (!this.#database) throw new Error("IndexedDB is not available.");
    const transaction = this.#database.transaction(TABLE, "readwrite");
    transaction.objectStore(TABLE).put({ key, text });
    transaction.commit?.();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }
}

/**
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
