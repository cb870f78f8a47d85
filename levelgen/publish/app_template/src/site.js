/**
 * The studio's published site, from which the app downloads data.
 *
 * @typedef {{
 *   format: number,
 *   hash: string,
 *   draft?: boolean,
 *   app?: {id: string, version: number, edition: number},
 *   languages: unknown[],
 *   packs?: {name: string, kind: string}[],
 *   files: Record<string, string>,
 * } & Record<string, unknown>} Site The contents of site.json.
 */

export const INDEX = "site.json";
// As in the game's shell/files.js.
const FORMAT = 1;
const PATIENCE_MS = 120_000;
// A level's file has a number for its name.
const DATA = /(\.(json|txt|atlas|fnt|png|jpe?g|webp|avif|gif|svg)|\/\d+)$/i;

// With CapacitorHttp on, `fetch` goes through the phone, so the site's host need not allow this
// origin. Only these downloads use that, since it would ignore the time limits of the game's own.
const nativeFetch = globalThis.fetch.bind(globalThis);

/** Gives the rest of the app the web view's own `fetch` back. */
export function restoreWebFetch() {
  globalThis.fetch = Reflect.get(globalThis, "CapacitorWebFetch") ?? globalThis.fetch;
}

/** Scripts, pages, styles and fonts are not data. They change only with the app. */
export const isData = (/** @type {string} */ path) =>
  DATA.test(path) && !path.startsWith("host/") && !path.split("/").includes("..");

export const isManifest = (/** @type {string} */ path) =>
  /^(data|packs)\/[^/]+\/manifest\.json$/.test(path);

/**
 * The path and hash of each data file that a pack's manifest lists.
 * @param {string} path The manifest's.
 * @param {{files: Record<string, string>}} manifest
 */
export function listedIn(path, { files }) {
  const folder = path.slice(0, path.lastIndexOf("/"));
  const listed = Object.entries(files).map(([name, hash]) => [`${folder}/${name}`, hash]);
  return listed.filter(([file]) => isData(file));
}

/**
 * @param {string} address The site's.
 * @param {string} path
 * @param {string} [hash] Only site.json has none.
 */
export async function download(address, path, hash) {
  const name = path.split("/").map(encodeURIComponent).join("/");
  const url = new URL(address + name + (hash ? `?v=${encodeURIComponent(hash)}` : ""));
  if (url.protocol !== "https:") throw new Error(`${url}: is not an HTTPS address.`);
  const headers = { "Cache-Control": "no-cache" };
  const response = await nativeFetch(url, { headers, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(`${url}: has the status ${response.status}.`);
  const bytes = await response.arrayBuffer();
  if (hash !== undefined && (await hashOf(bytes)) !== hash) {
    throw new Error(`${url}: is not the file that the site lists.`);
  }
  return bytes;
}

/** The first 16 digits of the SHA-256, as levelgen writes them. */
export async function hashOf(/** @type {BufferSource} */ bytes) {
  const digest = new DataView(await crypto.subtle.digest("SHA-256", bytes));
  return digest.getBigUint64(0).toString(16).padStart(16, "0");
}

export const jsonOf = (/** @type {ArrayBuffer} */ bytes) =>
  JSON.parse(new TextDecoder().decode(bytes));

/**
 * @param {{format?: unknown} | null} contents
 * @param {string} path
 */
export function checkFormat(contents, path) {
  if (typeof contents?.format === "number" && contents.format > FORMAT) {
    throw new Error(`${path}: has format ${contents.format}, which needs a newer app.`);
  }
}
