import { checkFormat } from "./files.js";
import { capital, directionOf, joined, lowerCase, parseWords } from "./formats.js";

/**
 * @typedef {object} Manifest
 * @property {number} format
 * @property {string} language
 * @property {string} name
 * @property {number} levels
 * @property {string} hash
 * @property {import("./formats.js").Alphabet} alphabet
 * @property {string[]} keyboard
 * @property {string | null} dictionary
 * @property {Record<string, string>} files
 */

/** One language's exported folder. Whatever is read from it stays available offline. */
export class Pack {
  #files;
  /** @type {Promise<import("./formats.js").Words> | null} */
  #words = null;

  /**
   * @param {import("./files.js").Files} files
   * @param {string} language
   */
  static async open(files, language) {
    const path = `data/${language}/manifest.json`;
    return new Pack(files, language, checkFormat(await (await files.get(path)).json(), path));
  }

  /**
   * @param {import("./files.js").Files} files
   * @param {string} language
   * @param {Manifest} manifest
   */
  constructor(files, language, manifest) {
    this.#files = files;
    this.language = language;
    this.manifest = manifest;
  }

  /** @param {string} path From the language's folder, as in the methods below. */
  has(path) {
    return path in this.manifest.files;
  }

  /** @param {string} path */
  async text(path) {
    return (await this.#get(path)).text();
  }

  /** @param {string} path */
  async json(path) {
    return (await this.#get(path)).json();
  }

  /**
   * Stores files for offline play. It gives up quietly, since the next call tries again.
   * @param {string[]} paths
   */
  async keep(paths) {
    try {
      for (const path of paths) if (this.has(path) && navigator.onLine) await this.#get(path);
    } catch {
      // Whoever needs the file reports the trouble.
    }
  }

  words() {
    this.#words ??= Promise.all([this.text("words.txt"), this.text("vulgar.txt")]).then(
      ([words, vulgar]) => parseWords(words, vulgar),
      (error) => {
        this.#words = null;
        throw error;
      },
    );
    return this.#words;
  }

  /** @param {string} typed A key, such as `KeyboardEvent.key`. */
  capital(typed) {
    return capital(this.manifest.alphabet, typed);
  }

  /** @param {string} typed */
  joined(typed) {
    return joined(this.manifest.alphabet, typed);
  }

  /** The `dir` of whatever shows a word tile by tile. */
  get direction() {
    return directionOf(this.manifest.alphabet.upper);
  }

  /** @param {string} word */
  lowerCase(word) {
    return lowerCase(this.manifest.alphabet, word);
  }

  /** @param {string} path */
  #get(path) {
    return this.#files.get(`data/${this.language}/${path}`, this.manifest.files[path]);
  }
}
