/**
 * The site that the app was installed with, and how a published site's data is laid over it.
 *
 * @typedef {import("./site.js").Site} Site
 * @typedef {(path: string, hash: string) => Promise<string>} TextReader
 */

import { fetchFile } from "./files.js";
import { hashOf, INDEX, isData, isManifest, jsonOf, listedIn } from "./site.js";

// These say what the app is and whom it talks to, which only a release in the store may change.
const OWN_FACTS = ["app", "draft", "preview", "scoreboard", "collect"];
const TEXT = /^(shipped\/)?text\//;

export class Installed {
  /** @type {Promise<Site>} */
  site = this.read(INDEX).then(jsonOf);
  #manifests = this.site.then(({ files }) => Object.keys(files).filter(isManifest));
  /** @type {Map<string, Promise<Map<string, string>>>} */
  #pathsByListing = new Map();

  /** @param {string} path */
  async read(path) {
    return (await fetchFile(new URL(path, `${location.origin}/`))).arrayBuffer();
  }

  /**
   * Where the app has a file with this hash, if anywhere. Packs share files, and levels move.
   * @param {string} hash
   * @param {string} likelyPath Its pack is searched first, which spares reading the others.
   */
  async pathOf(hash, likelyPath) {
    const manifests = await this.#manifests;
    const likely = `${likelyPath.split("/", 2).join("/")}/manifest.json`;
    for (const listing of [manifests.includes(likely) ? likely : INDEX, INDEX, ...manifests]) {
      const path = (await this.#pathsIn(listing)).get(hash);
      if (path) return path;
    }
    return undefined;
  }

  /**
   * The site for the game to run on: the app's own code, with the published data and facts.
   * The site may come from a later game, so whatever the app's code still needs stays.
   * @param {Site} published
   * @param {TextReader} readText
   * @returns {Promise<Site>}
   */
  async withDataOf(published, readText) {
    const own = await this.site;
    const takesAtlases = await hasAllSprites(published.files, own.files, readText);
    const files = Object.fromEntries([
      ...Object.entries(own.files).filter(([path]) => !isManifest(path)),
      ...Object.entries(published.files).filter(
        ([path]) => isData(path) && (takesAtlases || !path.startsWith("textures/")),
      ),
    ]);
    for (const [path, hash] of Object.entries(own.files)) {
      // The game takes from these whatever keys the newer text lacks.
      if (TEXT.test(path) && files[path] !== hash) files[`installed/${path}`] = hash;
    }
    const site = { ...published, files };
    for (const fact of OWN_FACTS) Object.assign(site, { [fact]: own[fact] });
    const text = canonical(site);
    const isAsInstalled = text === canonical(own);
    return {
      ...site,
      hash: isAsInstalled ? own.hash : await hashOf(new TextEncoder().encode(text)),
    };
  }

  /** @param {string} listing site.json, or a pack's manifest. */
  #pathsIn(listing) {
    const paths = this.#pathsByListing.get(listing) ?? this.#readPaths(listing);
    this.#pathsByListing.set(listing, paths);
    return paths;
  }

  /** @param {string} listing */
  async #readPaths(listing) {
    const listed =
      listing === INDEX
        ? Object.entries((await this.site).files).filter(([path]) => isData(path))
        : listedIn(listing, jsonOf(await this.read(listing)));
    return new Map(listed.map(([path, hash]) => [hash, path]));
  }
}

/** A text that is the same for two sites with the same facts and files. */
function canonical(/** @type {Site} */ site) {
  const sorted = (/** @type {object} */ table) =>
    Object.entries(table)
      .filter(([, value]) => value !== undefined)
      .sort(([one], [other]) => (one < other ? -1 : 1));
  return JSON.stringify(sorted({ ...site, hash: undefined, files: sorted(site.files) }));
}

/**
 * Whether the published atlases have every sprite of the app's own.
 * @param {Site["files"]} published
 * @param {Site["files"]} own
 * @param {TextReader} readText
 */
async function hasAllSprites(published, own, readText) {
  // In an atlas, a line with no colon names a page or a sprite.
  const spritesIn = (/** @type {string} */ text) =>
    text.split(/\r?\n/).filter((line) => line && !line.includes(":") && !isData(line));
  for (const [path, hash] of Object.entries(own)) {
    if (!path.endsWith(".atlas") || published[path] === hash) continue;
    if (!published[path]) return false;
    const offered = new Set(spritesIn(await readText(path, published[path])));
    if (!spritesIn(await readText(path, hash)).every((name) => offered.has(name))) return false;
  }
  return true;
}
