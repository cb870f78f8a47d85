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
 * @property {{name: string, first: number, last: number, picture?: string, line?: string}[]} [chapters]
 * @property {string} [title] A named pack's, for players.
 * @property {string[]} [theme] An event's theme words.
 * @property {string} [background] A picture among its files.
 */

/** A language's exported folder, or a named pack's. Whatever is read stays available offline. */
export class Pack {
  #files;
  #folder;
  /** The language's own pack, for a named one. Files that both have are fetched once. */
  #parent;
  /** @type {Map<string, Pack>} */
  #named = new Map();
  /** @type {Promise<import("./formats.js").Words> | null} */
  #words = null;

  /**
   * @param {import("./files.js").Files} files
   * @param {string} language
   */
  static async open(files, language) {
    return new Pack(files, language, await readManifest(files, `data/${language}`));
  }

  /**
   * @param {import("./files.js").Files} files
   * @param {string} name The language's code, for its own pack.
   * @param {Manifest} manifest
   * @param {Pack} [parent]
   */
  constructor(files, name, manifest, parent) {
    this.#files = files;
    this.#folder = `${parent ? "packs" : "data"}/${name}`;
    this.#parent = parent;
    this.name = name;
    /** @type {string} */
    this.language = parent?.language ?? name;
    this.manifest = manifest;
  }

  /**
   * A named pack of this language.
   * @param {string} name
   * @returns {Promise<Pack>}
   */
  async named(name) {
    if (this.#parent) return this.#parent.named(name);
    const pack =
      this.#named.get(name) ??
      new Pack(this.#files, name, await readManifest(this.#files, `packs/${name}`), this);
    this.#named.set(name, pack);
    return pack;
  }

  /** @param {string} path From the pack's folder, as in the methods below. */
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

  /** @param {string} path */
  async bytes(path) {
    return (await this.#get(path)).arrayBuffer();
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

  /** @returns {Promise<import("./formats.js").Words>} */
  words() {
    const isShared = ["words.txt", "vulgar.txt"].every((path) => this.#shares(path));
    if (this.#parent && isShared) return this.#parent.words();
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
  #shares(path) {
    return this.#parent?.manifest.files[path] === this.manifest.files[path];
  }

  /** @param {string} path */
  #get(path) {
    const owner = this.#parent && this.#shares(path) ? this.#parent : this;
    return this.#files.get(`${owner.#folder}/${path}`, this.manifest.files[path]);
  }
}

/**
 * @param {import("./files.js").Files} files
 * @param {string} folder
 * @returns {Promise<Manifest>}
 */
async function readManifest(files, folder) {
  const path = `${folder}/manifest.json`;
  return checkFormat(await (await files.get(path)).json(), path);
}
