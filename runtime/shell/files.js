/**
 * Fetches the site's files by content. A file is asked for, checked and cached under its hash, so
 * one version of a pack can never be given a file of another. sw.js uses the same cache and keys.
 *
 * @typedef {object} Site The contents of site.json.
 * @property {number} format
 * @property {string} hash
 * @property {{code: string, name: string, hash: string}[]} languages
 * @property {Listing[]} [packs]
 * @property {string | null} scoreboard
 * @property {string} [collect] Where the game sends its events.
 * @property {boolean} [preview] False turns off the designer's preview.
 * @property {{name?: string, logo?: string, links?: Record<string, string>}} [game] The studio's.
 * @property {{usual: any, own: any}} economy Word Connect's prices and rewards.
 * @property {Record<string, string>} files
 *
 * @typedef {object} Listing A named pack. Which keys it has depends on its kind.
 * @property {string} name
 * @property {"event" | "daily" | "kids" | "variant"} kind
 * @property {string} language
 * @property {string} title
 * @property {number} levels
 * @property {string} start
 * @property {string} end
 * @property {boolean} [yearly]
 * @property {number} [reward]
 * @property {string} base
 * @property {number} [share]
 * @property {any} [economy] What a variant changes of the site's.
 */

import { host } from "../host.js";

const FORMAT = 1;
export const ROOT = new URL("../", import.meta.url);

/** The server has moved on to another version of the site. */
export class StaleFileError extends Error {}
/** The file is not cached, and the server cannot be reached. */
export class OfflineError extends Error {}

export class Files {
  /** @type {Cache | null} */
  #cache = null;

  /** @param {boolean} cached False always asks the server, and stores nothing. */
  static async open(cached) {
    const site = await (await download("site.json")).json();
    const files = new Files(checkFormat(site, "site.json"));
    if (cached && !host.fetchFile && "caches" in globalThis) {
      files.#cache = await caches.open(`levelgen${ROOT.pathname}`).catch(() => null);
    }
    return files;
  }

  /** @param {Site} site */
  constructor(site) {
    this.site = site;
  }

  /**
   * @param {string} path From the site's root.
   * @param {string | undefined} [hash] Needed for the files that only a pack's manifest lists.
   */
  async get(path, hash = this.site.files[path]) {
    if (!hash) throw new Error(`${path}: is not part of this site.`);
    const key = `${path}?v=${hash}`;
    const kept = await this.#cache?.match(new URL(key, ROOT)).catch(() => undefined);
    if (kept) return kept;
    const bytes = await (await download(key)).arrayBuffer();
    if (!(await this.#isCurrent(bytes, hash))) {
      throw new StaleFileError(`${path}: is not the file that this version of the site lists.`);
    }
    // A full cache costs offline play only.
    await this.#cache?.put(new URL(key, ROOT), new Response(bytes)).catch(() => {});
    return new Response(bytes);
  }

  /** Whether a reload would bring another version of the site. */
  async isOutdated() {
    return (await (await download("site.json")).json()).hash !== this.site.hash;
  }

  /**
   * @param {ArrayBuffer} bytes
   * @param {string} hash
   */
  async #isCurrent(bytes, hash) {
    // Plain HTTP has no digests, but no cache either: it is enough that the site has not changed.
    if (!crypto.subtle) return !(await this.isOutdated());
    const digest = new DataView(await crypto.subtle.digest("SHA-256", bytes));
    return digest.getBigUint64(0) === BigInt(`0x${hash}`);
  }
}

/**
 * @template {{format: number}} T
 * @param {T} contents
 * @param {string} path
 */
export function checkFormat(contents, path) {
  if (contents.format === FORMAT) return contents;
  throw new Error(`${path}: has format ${contents.format}, and this game reads format ${FORMAT}.`);
}

/** @param {string} path */
async function download(path) {
  const url = new URL(path, ROOT);
  const fetching = host.fetchFile?.(url) ?? fetch(url, { cache: "no-cache" });
  const response = await fetching.catch(() => null);
  if (response?.ok) return response;
  if (response?.status === 404) throw new StaleFileError(`${path}: is not on the server.`);
  throw new OfflineError(`${path}: could not be downloaded.`);
}
