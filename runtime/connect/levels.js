import { keepMeanings } from "../shell/meanings.js";
import { parseLevel } from "./rules/level.js";
import { SETTINGS } from "./settings.js";

/** @typedef {import("../shell/pack.js").Pack} Pack */

/** @type {WeakMap<Pack, Set<number>>} */
const kept = new WeakMap();

/**
 * @param {Pack} pack
 * @param {number} number As players see it.
 */
export async function loadLevel(pack, number) {
  const [file, words] = await Promise.all([pack.json(`levels/${number - 1}`), pack.words()]);
  return parseLevel(number, file, words.byId);
}

/**
 * Stores the coming levels for offline play, and their words' meanings.
 * @param {Pack} pack
 * @param {number} from
 * @param {AbortSignal} signal
 */
export async function keepLevelsAhead(pack, from, signal) {
  // Without a service worker there is no offline play to prepare for.
  if (!(await navigator.serviceWorker?.ready)) return;
  const done = kept.get(pack) ?? new Set();
  kept.set(pack, done);
  const last = Math.min(from + SETTINGS.levelsAhead, pack.manifest.levels);
  const words = [];
  try {
    for (let number = from; number <= last && !signal.aborted && navigator.onLine; number++) {
      if (done.has(number)) continue;
      words.push(...(await loadLevel(pack, number)).words.map(({ text }) => text));
      done.add(number);
    }
  } catch {
    // The next level tries again; only a level that is needed now is worth an error.
  }
  await keepMeanings(pack, words);
}
