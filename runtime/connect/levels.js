import { addDays, today } from "../shell/dates.js";
import { keepMeanings } from "../shell/meanings.js";
import { eventsOf, listed, placeOf, variantFor } from "./offers.js";
import { PACK_SETTINGS } from "./pack-settings.js";
import { progressOf } from "./progress.js";
import { parseLevel } from "./rules/level.js";
import { levelIn, runIn } from "./rules/save.js";
import { puzzleOn } from "./rules/schedule.js";
import { chapterPicture } from "./scenery.js";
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
 * Stores for offline play the coming levels of all that is on offer, and of events still to come.
 * @param {import("../shell/app.js").App} app
 * @param {AbortSignal} signal
 */
export async function keepLevelsAhead(app, signal) {
  // Without a service worker there is no offline play to prepare for.
  if (app.preview || !(await navigator.serviceWorker?.ready)) return;
  const { save } = progressOf(app);
  const ahead = (/** @type {number} */ from) => range(from, from + SETTINGS.levelsAhead);
  const wanted = new Map([[app.pack.name, ahead(levelIn(save, app.pack.language))]]);
  const { daysAhead, daysBehind } = PACK_SETTINGS.daily;
  const horizon = addDays(today(), daysAhead);
  const events = eventsOf(app).filter(({ start, end }) => start <= horizon && today() <= end);
  for (const listing of [...events, ...listed(app, "kids")]) {
    wanted.set(listing.name, ahead(runIn(save, placeOf(listing).key).level));
  }
  for (const days of [...range(0, daysAhead), ...range(-daysBehind, -1)]) {
    const puzzle = puzzleOn(listed(app, "daily"), addDays(today(), days));
    const name = puzzle?.calendar.name;
    if (name) wanted.set(name, [...(wanted.get(name) ?? []), puzzle.number]);
  }
  // The next screen tries again; only a level that is needed now is worth an error.
  await Promise.allSettled(
    [...wanted].map(async ([name, numbers]) => {
      const base = name === app.pack.name ? app.pack : await app.pack.named(name);
      const pack = await variantFor(app, base);
      for (const owner of [base, pack]) await owner.keep([owner.manifest.background ?? ""]);
      await base.keep([...new Set(numbers.map((number) => chapterPicture(base, number) ?? ""))]);
      await keepLevels(pack, numbers, signal);
    }),
  );
}

/**
 * Stores levels and their words' meanings.
 * @param {Pack} pack
 * @param {number[]} numbers
 * @param {AbortSignal} signal
 */
async function keepLevels(pack, numbers, signal) {
  const done = kept.get(pack) ?? new Set();
  kept.set(pack, done);
  const words = [];
  try {
    for (const number of numbers) {
      if (signal.aborted || !navigator.onLine) break;
      if (done.has(number) || number > pack.manifest.levels) continue;
      words.push(...(await loadLevel(pack, number)).words.map(({ text }) => text));
      done.add(number);
    }
  } finally {
    await keepMeanings(pack, words);
  }
}

/**
 * @param {number} first
 * @param {number} last
 */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
