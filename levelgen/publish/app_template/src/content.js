/**
 * Content over the air. The game runs on one version of the content for the life of its page:
 * the one that the app was installed with, or the last that has arrived whole from the studio's site.
 *
 * Downloaded files are stored under their hashes, so versions never mix. A version counts only
 * once its record is stored, which is one write that comes after all its files. Whatever fails
 * before that leaves the last version in place, and the next attempt goes on from the stored files.
 *
 * @typedef {import("./site.js").Site} Site
 *
 * @typedef {object} Version
 * @property {number} format
 * @property {string} installed The hash of the installed site that this version builds on.
 * @property {Site} published The studio's site.json.
 * @property {Site} site What the game gets as site.json.
 * @property {string[]} stored The hashes of the files that the app was not installed with.
 */

import { App } from "@capacitor/app";
import { createStore, del, delMany, get, keys, set } from "idb-keyval";
import { fetchFile as fetchInstalled } from "./files.js";
import { Installed } from "./installed.js";
import { settings } from "./settings.js";
import { checkFormat, download, hashOf, INDEX, isManifest, jsonOf, listedIn } from "./site.js";
import { warn } from "./waiting.js";

const VERSION_KEY = "version";
const VERSION_FORMAT = 1;
const DOWNLOADS_AT_ONCE = 6;
const LOOK_EVERY_MS = 60 * 60_000;
const PICTURE = /\.(png|jpe?g|webp|avif|gif|svg)$/i;

export class Content {
  #address;
  #store = createStore("levelgen content", "files");
  #installed = new Installed();
  /** @type {Map<string, string>} */
  #pictures = new Map();
  /** @type {Version | null} The version that the next page will run on. */
  #newest = null;
  /** @type {Promise<Version | null>} Null stands for the installed content. */
  #running;
  #announce = () => {};
  #looking = Promise.resolve();

  /** @param {string} address The studio's site. */
  constructor(address) {
    this.#address = address;
    this.#running = this.#open().catch((error) => {
      warn(error);
      return null;
    });
  }

  /** @param {URL} url */
  async fetchFile(url) {
    const version = await this.#running;
    const [path, hash] = [decodeURI(url.pathname.slice(1)), url.searchParams.get("v")];
    if (version && path === INDEX) return new Response(JSON.stringify(version.site));
    if (!version || !hash) return fetchInstalled(url);
    try {
      return new Response(await this.#read(path, hash));
    } catch (error) {
      if (!version.stored.includes(hash)) throw error;
      // The phone has lost a file. The game goes back to the installed content until it is mended.
      await delMany([VERSION_KEY, hash], this.#store);
      this.#newest = null;
      this.#announce();
      return new Response(String(error), { status: 404 });
    }
  }

  /** @param {string} path */
  pictureAt(path) {
    return this.#pictures.get(path);
  }

  /** Whether the game has a children's pack that the app was not installed with. */
  async hasGainedChildrensPack() {
    const forChildren = (/** @type {Site | undefined} */ site) =>
      (site?.packs ?? []).filter(({ kind }) => kind === "kids").map(({ name }) => name);
    const installed = forChildren(await this.#installed.site);
    return forChildren((await this.#running)?.site).some((name) => !installed.includes(name));
  }

  /**
   * Looks for new content now, and again whenever there may be some.
   * @param {() => void} announce Called when a reload would bring other content.
   */
  watch(announce) {
    this.#announce = announce;
    const look = () => (this.#looking = this.#looking.then(() => this.#update()).catch(warn));
    look();
    App.addListener("resume", look);
    addEventListener("online", look);
    setInterval(look, LOOK_EVERY_MS);
  }

  /** The stored version. This never waits for the network. */
  async #open() {
    /** @type {Version | undefined} */
    let version = await get(VERSION_KEY, this.#store);
    if (version?.format !== VERSION_FORMAT) return null;
    if (version.installed !== (await this.#installed.site).hash) {
      // The store has updated the app. What was downloaded stays if it is still the newer.
      await del(VERSION_KEY, this.#store);
      version = await this.#gather(version.published, (path) => {
        throw new Error(`${path}: has not been downloaded.`);
      });
      await set(VERSION_KEY, version, this.#store);
    }
    await this.#openPictures(version);
    this.#newest = version;
    return version;
  }

  /**
   * The game shows these only in <img> elements, where the scripts in an SVG file do not run.
   * @param {Version} version
   */
  async #openPictures({ site }) {
    const installed = (await this.#installed.site).files;
    const pictures = new Map();
    for (const [path, hash] of Object.entries(site.files)) {
      if (!PICTURE.test(path) || path.startsWith("textures/") || installed[path] === hash) continue;
      const bytes = await this.#read(path, hash).catch(async (error) => {
        await delMany([VERSION_KEY, hash], this.#store);
        throw error;
      });
      const type = /\.svg$/i.test(path) ? "image/svg+xml" : "";
      pictures.set(path, URL.createObjectURL(new Blob([bytes], { type })));
    }
    this.#pictures = pictures;
  }

  async #update() {
    const running = await this.#running;
    /** @type {Site} */
    const published = jsonOf(await download(this.#address, INDEX));
    if (JSON.stringify(published) === JSON.stringify(this.#newest?.published)) return;
    const version = await this.#gather(
      published,
      (path, hash) => download(this.#address, path, hash),
      [...(running?.stored ?? []), ...(this.#newest?.stored ?? [])],
    );
    await set(VERSION_KEY, version, this.#store);
    this.#newest = version;
    if (version.site.hash !== (running?.site ?? (await this.#installed.site)).hash) {
      this.#announce();
    }
  }

  /**
   * Brings every file of a site onto the phone, or fails.
   * @param {Site} published
   * @param {(path: string, hash: string) => Promise<ArrayBuffer>} fetchMissing
   * @param {string[]} [inUse] Stored files that must stay, whether or not this site has them.
   * @returns {Promise<Version>}
   */
  async #gather(published, fetchMissing, inUse = []) {
    const installed = await this.#installed.site;
    refuseUnfit(published, installed);
    const present = new Set(await keys(this.#store));
    const obtain = async (/** @type {string} */ path, /** @type {string} */ hash) => {
      if (present.has(hash) || (await this.#installed.pathOf(hash, path))) return;
      present.add(hash);
      const bytes = await fetchMissing(path, hash);
      if (path.endsWith(".json")) checkFormat(jsonOf(bytes), path);
      await set(hash, bytes, this.#store);
    };
    const readText = async (/** @type {string} */ path, /** @type {string} */ hash) => {
      await obtain(path, hash);
      const bytes = await this.#read(path, hash).catch(async (error) => {
        await del(hash, this.#store);
        throw error;
      });
      return new TextDecoder().decode(bytes);
    };

    const site = await this.#installed.withDataOf(published, readText);
    const changed = Object.entries(site.files).filter(([p, hash]) => installed.files[p] !== hash);
    /** @type {Map<string, string>} The path of each file that the app lacks, by its hash. */
    const wanted = new Map();
    for (const [path, hash] of changed) {
      const listed = isManifest(path) ? listedIn(path, JSON.parse(await readText(path, hash))) : [];
      for (const [file, fileHash] of [[path, hash], ...listed]) {
        if (!(await this.#installed.pathOf(fileHash, file))) wanted.set(fileHash, file);
      }
    }
    // Room is made first, in case the phone is nearly full.
    const kept = new Set([VERSION_KEY, ...inUse, ...wanted.keys()]);
    const unused = [...present].filter((key) => !kept.has(String(key)));
    await delMany(unused, this.#store);
    await severalAtOnce([...wanted], ([hash, path]) => obtain(path, hash));
    const stored = [...wanted.keys()];
    return { format: VERSION_FORMAT, installed: installed.hash, published, site, stored };
  }

  /**
   * A file that is on the phone.
   * @param {string} path
   * @param {string} hash
   * @returns {Promise<ArrayBuffer>}
   */
  async #read(path, hash) {
    const stored = await get(hash, this.#store);
    if (stored && (await hashOf(stored)) === hash) return stored;
    const own = await this.#installed.pathOf(hash, path);
    if (!own) throw new Error(`${path}: is no longer stored whole.`);
    return this.#installed.read(own);
  }
}

/**
 * @param {Site} published
 * @param {Site} installed
 */
function refuseUnfit(published, installed) {
  checkFormat(published, INDEX);
  const [theirs, ours] = [published.app, installed.app];
  if (published.draft && !installed.draft) throw new Error("The site is a draft.");
  if (theirs?.id !== settings.id) throw new Error("The site was not written for this app.");
  if (!ours || !(theirs.edition >= ours.edition && theirs.version >= ours.version)) {
    throw new Error("The site is older than this app.");
  }
  if (!published.languages.length) throw new Error("The site has no levels.");
}

/**
 * Starts no more tasks after one has failed, and settles only when all that it started have ended.
 * @template T
 * @param {T[]} queue
 * @param {(item: T) => Promise<void>} task
 */
async function severalAtOnce(queue, task) {
  /** @type {unknown[]} */
  const failures = [];
  const work = async () => {
    while (queue.length && !failures.length) {
      await task(/** @type {T} */ (queue.pop())).catch((error) => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, work));
  if (failures.length) throw failures[0];
}
