/**
 * Saves. Each record is written twice: to localStorage, which is synchronous and so survives a
 * closed tab, and to IndexedDB, which has far more room. A host may keep a third copy. The
 * newest sound copy wins.
 *
 * @typedef {{format: number, revision: number, data: any}} Envelope
 * @typedef {import("./save-file.js").Records} Records
 * @typedef {"storage.full" | "storage.newer"} Trouble
 */

/**
 * @template T
 * @typedef {object} SavedRecord
 * @property {() => T | null} load Null when there is no sound copy.
 * @property {(data: T) => void} save Never throws.
 * @property {(listener: () => void, signal: AbortSignal) => void} watch Hears other tabs' saves.
 */

import { host } from "../host.js";

const TABLE = "saves";
// A record is padded to a multiple of this, so it can still grow once localStorage is full.
const BLOCK = 2048;
// Some browsers never answer a request to open IndexedDB.
const OPEN_TIMEOUT_MS = 3000;
// Any other key under the prefix belongs to a site in a sub-folder.
const RECORD_NAME = /^(guess\/.+|[^/ ]+)$/;

export class Store {
  /** @type {Map<string, string>} What IndexedDB holds, and all there is in a preview. */
  #mirror = new Map();
  /** @type {Map<string, string>} What the host held at the start. */
  #hosted = new Map();
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {Map<string, {format: number, isUsable: (copy: Envelope) => unknown}>} Those in use. */
  #kinds = new Map();
  #hasAskedToPersist = false;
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
    const timeout = new Promise((resolve) => setTimeout(resolve, OPEN_TIMEOUT_MS));
    await Promise.race([this.#readMirror().catch(() => {}), timeout]);
    // A failure stops the game, which would otherwise start afresh and overwrite the host's copy.
    this.#hosted = new Map(Object.entries((await host.storage?.readAll()) ?? {}));
  }

  /**
   * Says whether the record as it now is would outlive a crash. localStorage does not count, as
   * browsers put off writing it for seconds.
   * @param {string} name
   */
  async confirm(name) {
    const key = this.#prefix + name;
    const [copy] = this.#copies(key);
    if (!this.#lasting || !copy || copy.format > (this.#kinds.get(name)?.format ?? 0)) return false;
    return this.#writeLasting(key, JSON.stringify(copy));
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
    this.#kinds.set(name, { format, isUsable });
    return {
      load: () => {
        if (isNewer()) this.#report("storage.newer");
        return this.#copies(isNewer() ? unsaved : key).find(isUsable)?.data ?? null;
      },
      save: (data) => {
        const text = this.#nextText(key, format, data);
        if (isNewer()) this.#mirror.set(unsaved, text);
        else this.#write(key, text).then((isKept) => isKept || this.#report("storage.full"));
        if (name !== "preferences") this.#askToPersist();
      },
      watch: (listener, signal) => {
        if (!this.#lasting) return;
        addEventListener("storage", (event) => event.key === key && listener(), { signal });
      },
    };
  }

  /** @returns {Records} The newest sound copy of every record. */
  readAll() {
    /** @type {Records} */
    const records = {};
    for (const name of this.#names()) {
      const isUsable = this.#kinds.get(name)?.isUsable ?? (() => true);
      const copy = this.#copies(this.#prefix + name).find(isUsable);
      if (copy?.data) records[name] = { format: copy.format, data: copy.data };
    }
    return records;
  }

  /** Whether any of these is of a later format than this version reads. */
  isAnyNewer(/** @type {Records} */ records) {
    return [...this.#kinds].some(([name, { format }]) => records[name]?.format > format);
  }

  /**
   * Puts these in the place of all that is saved, and says whether there was room. If so, the
   * page must reload, and saves nothing until then.
   * @param {Records} records
   */
  async replaceAll(records) {
    const before = this.readAll();
    const isKept = await this.#writeAll(records);
    if (isKept) this.#lasting = false;
    else await this.#writeAll(before);
    return isKept;
  }

  /** @param {Records} records */
  async #writeAll(records) {
    const names = new Set([...this.#names(), ...Object.keys(records)]);
    const writes = [...names].map((name) => {
      // An emptied record, unlike a removed one, outranks the copies that other tabs hold.
      const { format, data } = records[name] ?? { format: 1, data: null };
      return this.#write(this.#prefix + name, this.#nextText(this.#prefix + name, format, data));
    });
    return (await Promise.all(writes)).every(Boolean);
  }

  #names() {
    const local = attempt(() => Object.keys(localStorage)) ?? [];
    return [...new Set([...this.#mirror.keys(), ...this.#hosted.keys(), ...local])]
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => key.slice(this.#prefix.length))
      .filter((name) => RECORD_NAME.test(name));
  }

  /** Firefox puts this to the player, so it waits until they have played. */
  #askToPersist() {
    if (!this.#lasting || this.#hasAskedToPersist) return;
    if (navigator.userActivation?.hasBeenActive === false) return;
    this.#hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }

  /**
   * @param {string} key
   * @param {number} format
   * @param {unknown} data
   */
  #nextText(key, format, data) {
    return JSON.stringify({ format, revision: (this.#copies(key)[0]?.revision ?? 0) + 1, data });
  }

  /** @returns {Envelope[]} The newest first. */
  #copies(/** @type {string} */ key) {
    const local = this.#lasting ? attempt(() => localStorage.getItem(key)) : null;
    return [local, this.#mirror.get(key), this.#hosted.get(key)]
      .map((text) => attempt(() => JSON.parse(text ?? "")))
      .filter((copy) => Number.isInteger(copy?.format) && Number.isSafeInteger(copy.revision))
      .sort((a, b) => b.revision - a.revision);
  }

  /**
   * Says whether any store took it. localStorage has it as soon as this is called.
   * @param {string} key
   * @param {string} text
   */
  async #write(key, text) {
    this.#mirror.set(key, text);
    if (!this.#lasting) return true;
    const put = (/** @type {string} */ value) =>
      attempt(() => (localStorage.setItem(key, value), true));
    const written = put(text.padEnd(Math.ceil(text.length / BLOCK + 0.5) * BLOCK)) || put(text);
    return (await this.#writeLasting(key, text)) || Boolean(written);
  }

  /**
   * Waits for IndexedDB and the host, and says whether either took it.
   * @param {string} key
   * @param {string} text
   */
  async #writeLasting(key, text) {
    const writes = [this.#writeMirror(key, text)];
    if (host.storage) writes.push(host.storage.write(key, text));
    return (await Promise.allSettled(writes)).some(({ status }) => status === "fulfilled");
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
