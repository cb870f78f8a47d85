/**
 * Offline play. A worker serves exactly one version of the site, out of a cache whose keys are
 * `path?v=hash` (see shell/files.js), so an update downloads only what has changed.
 */

const SITE_HASH = "__SITE_HASH__";
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL("./", worker.location.href);
const CACHE = `levelgen${ROOT.pathname}`;
const PAGE = "index.html";
const DOWNLOADS_AT_ONCE = 6;

/** @typedef {{hash: string, files: Record<string, string>}} Site */

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const isOurs = method === "GET" && url.startsWith(ROOT.href);
  // The page checks and caches what it asks for by hash. The scoreboard is never cached.
  const isPassedOn = new URL(url).searchParams.has("v") || pathOf(url).startsWith("api/");
  if (isOurs && !isPassedOn) event.respondWith(respond(event));
});

/** Fails, and so leaves the old version in charge, unless every file arrives and is right. */
async function install() {
  const cache = await caches.open(CACHE);
  const listing = await fetch(keyOf("site.json", SITE_HASH), { cache: "no-cache" });
  /** @type {Site} */
  const site = await listing.clone().json();
  if (site.hash !== SITE_HASH) throw new Error("site.json: belongs to another version.");

  // Of the textures and packs, a device needs only what it has used: its scale and its levels.
  const isOptional = (/** @type {string} */ path) => /^(textures|data|packs)\/|^sw\.js$/.test(path);
  const used = new Set((await cache.keys()).map(({ url }) => kindOf(pathOf(url))));
  const queue = Object.entries(await hashesOf(site, used)).filter(
    ([path]) => (!isOptional(path) || used.has(kindOf(path))) && !isUnusedText(path, used),
  );
  const work = async () => {
    for (let next; (next = queue.pop());) await obtain(next[0], next[1]);
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, work));
  await cache.put(keyOf("site.json", SITE_HASH), listing);
}

async function activate() {
  const cache = await caches.open(CACHE);
  const keys = await cache.keys();
  const used = new Set(keys.map(({ url }) => pathOf(url)));
  /** @type {Record<string, string>} */
  const hashes = { ...(await hashesOf(await ownSite(), used)), "site.json": SITE_HASH };
  const old = keys.filter(({ url }) => url !== keyOf(pathOf(url), hashes[pathOf(url)]));
  // A still newer version may be downloading into the same cache.
  if (!worker.registration.installing) await Promise.all(old.map((key) => cache.delete(key)));
  await worker.clients.claim();
}

/** @param {FetchEvent} event */
async function respond({ request, clientId }) {
  const page = request.mode === "navigate" ? request : await worker.clients.get(clientId);
  const isPreview = page && /[?&](level|pack)\b/.test(new URL(page.url).search);
  const site = isPreview ? null : await ownSite().catch(() => null);
  const path = pathOf(request.url) || PAGE;
  if (site && path === "site.json") return new Response(JSON.stringify(site));
  if (site && Object.hasOwn(site.files, path)) return obtain(path, site.files[path]);
  const fetching = fetch(request, { cache: "no-cache" });
  // A preview needs the server. Without one, its link opens the player's own game.
  return isPreview && page === request ? fetching.catch(() => Response.redirect(ROOT)) : fetching;
}

/** @type {Site | undefined} */
let knownSite;

/** @returns {Promise<Site>} */
async function ownSite() {
  knownSite ??= await (await caches.match(keyOf("site.json", SITE_HASH)))?.json();
  if (!knownSite) throw new Error("site.json: is no longer cached.");
  return knownSite;
}

/**
 * The hash of each file of the site, and of each pack whose manifest is among the `used` paths.
 * @param {Site} site
 * @param {Set<string>} used
 */
async function hashesOf(site, used) {
  const hashes = { ...site.files };
  for (const manifest in site.files) {
    const folder = manifest.match(/^((?:data|packs)\/[^/]+)\/manifest\.json$/)?.[1];
    if (!folder || !used.has(manifest)) continue;
    const { files } = await (await obtain(manifest, site.files[manifest])).json();
    for (const path in files) hashes[`${folder}/${path}`] = files[path];
  }
  return hashes;
}

/**
 * A file from the cache, or else from the server once it has proved to be the right one.
 * @param {string} path
 * @param {string} hash
 */
async function obtain(path, hash) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(keyOf(path, hash));
  if (kept) return kept;
  const response = await fetch(keyOf(path, hash), { cache: "no-cache" });
  const bytes = await response.arrayBuffer();
  const digest = new DataView(await crypto.subtle.digest("SHA-256", bytes));
  // Some hosts add their own markup to a page, so that one file cannot be checked.
  if (!response.ok || (path !== PAGE && digest.getBigUint64(0) !== BigInt(`0x${hash}`))) {
    throw new Error(`${path}: is not the file that site.json lists.`);
  }
  // A new response, as one that was redirected may not answer a navigation.
  const headers = new Headers(response.headers);
  for (const name of ["content-encoding", "content-length", "vary"]) headers.delete(name);
  const copy = new Response(bytes, { headers });
  await cache.put(keyOf(path, hash), copy.clone());
  return copy;
}

/** Textures of one scale are wanted together, since a new atlas may have more pages. */
function kindOf(/** @type {string} */ path) {
  return path.match(/^textures\/.*_(sd|hdr|hd)[^/]*$/)?.[1] ?? path;
}

/**
 * Whether these are the menus of a language that the device has not played. English fills all gaps.
 * @param {string} path
 * @param {Set<string>} used
 */
function isUnusedText(path, used) {
  const language = path.match(/^(?:shipped\/)?text\/([a-z]+)/)?.[1] ?? "en";
  return language !== "en" && ![...used].some((other) => other.startsWith(`data/${language}`));
}

function pathOf(/** @type {string} */ url) {
  return decodeURI(new URL(url).pathname.slice(ROOT.pathname.length));
}

function keyOf(/** @type {string} */ path, /** @type {string} */ hash) {
  return new URL(`${path}?v=${hash}`, ROOT).href;
}
