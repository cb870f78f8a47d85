/**
 * Reads the files that the app was installed with. Levels lie in bundles, because Capacitor answers
 * any name that has no ending with index.html, and an Android package holds at most 65,535 files.
 */

// As in levelgen's publish/app.py.
const LEVELS_A_BUNDLE = 100;

/** @type {Map<string, Promise<Record<string, string>>>} */
const bundles = new Map();

/** @param {URL} url */
export async function fetchFile(url) {
  const level = url.pathname.match(/\/(\d+)$/)?.[1];
  if (!level) return fetch(url);
  const { href } = new URL(`${Math.floor(Number(level) / LEVELS_A_BUNDLE)}.json`, url);
  const bundle = bundles.get(href) ?? fetch(href).then((response) => response.json());
  bundles.set(href, bundle);
  bundle.catch(() => bundles.delete(href));
  // A character stands for a byte, so that the file comes back as its hash describes it.
  return new Response(Uint8Array.from((await bundle)[level], (byte) => byte.charCodeAt(0)));
}
