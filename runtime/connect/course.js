/**
 * Finds the level that a route asks for.
 *
 *   connect                  the campaign's next level
 *   connect?pack=NAME        the next level of an event or a children's pack
 *   connect?again=12         a solved level, of the campaign or with `pack`
 *   connect?day=2026-01-31   a daily puzzle
 *
 * @typedef {object} Course A level to play, and what surrounds it.
 * @property {Pack} base The pack as the title screen offers it.
 * @property {Pack} pack The same, or this player's variant of it.
 * @property {import("./rules/places.js").Place} place
 * @property {number} number In the pack. It is past the end once the player has finished.
 * @property {string} title
 * @property {Set<string>} theme The words to mark.
 * @property {string} back The route that leads out.
 * @property {boolean} isLast Whether finishing the level leads out too.
 * @property {string} [date] A daily puzzle's.
 */

import { isDate, today } from "../shell/dates.js";
import { toast } from "../shell/messages.js";
import { listed, placeOf, runsOnOffer, variantFor } from "./offers.js";
import { progressOf } from "./progress.js";
import { CAMPAIGN } from "./rules/places.js";
import { diaryIn, levelIn, runIn } from "./rules/save.js";
import { puzzleOn } from "./rules/schedule.js";

/** @typedef {import("../shell/app.js").App} App */
/** @typedef {import("../shell/pack.js").Pack} Pack */

/**
 * @param {string} screen
 * @param {Record<string, string | number | null>} details Nulls are left out.
 */
export function routeTo(screen, details) {
  const given = Object.entries(details).filter(([, value]) => value !== null);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length ? `${screen}?${query}` : screen;
}

/**
 * @param {App} app
 * @returns {Promise<Course | string>} Or the route to go to, if there is no such level to play.
 */
export async function courseOf(app) {
  const { details } = app;
  const [date, name] = [details.get("day"), details.get("pack")];
  if (date !== null)
    return (isDate(date) && date <= today() && (await dayOf(app, date))) || "daily";
  const course = await nextLevelOf(app, name);
  if (!course) return "title";
  const again = Number(details.get("again"));
  const isSolved = Number.isInteger(again) && again > 0 && again < course.number;
  if (isSolved && again <= course.pack.manifest.levels) {
    const back = routeTo("map", { pack: name, level: again });
    return asReplay({ ...course, number: again, back }, String(again));
  }
  return name !== null && course.number > course.pack.manifest.levels ? course.back : course;
}

/**
 * @param {App} app
 * @param {string | null} name Null for the campaign.
 * @returns {Promise<Course | null>} Null for a pack that is not on offer today.
 */
export async function nextLevelOf(app, name) {
  const progress = progressOf(app);
  if (name === null) {
    const packs = await packsOf(app, app.pack);
    const number = levelIn(progress.save, app.pack.language);
    return { ...packs, place: campaignPlace(app), number, back: "title", isLast: false };
  }
  const listing = runsOnOffer(app).find((listing) => listing.name === name);
  if (!listing) {
    const event = listed(app, "event").find((event) => event.name === name);
    if (event) toast(app.t("event.closed", { name: event.title }));
    return null;
  }
  const packs = await packsOf(app, await app.pack.named(name));
  const place = placeOf(listing);
  const number = runIn(progress.save, place.key).level;
  const back = routeTo("map", { pack: name });
  return { ...packs, place, number, back, isLast: number >= listing.levels };
}

/**
 * In a designer's preview, a named pack stands in for the campaign.
 * @param {App} app
 * @returns {import("./rules/places.js").Place}
 */
function campaignPlace({ pack, site }) {
  const listing = site.packs?.find(({ name }) => name === pack.name);
  if (!listing || listing.base === pack.language) return CAMPAIGN;
  const { levels, reward } = placeOf(listing);
  return { kind: "preview", levels, reward };
}

/**
 * @param {App} app
 * @param {string} date
 * @returns {Promise<Course | null>}
 */
export async function dayOf(app, date) {
  const puzzle = puzzleOn(listed(app, "daily"), date);
  if (!puzzle) return null;
  const packs = await packsOf(app, await app.pack.named(puzzle.calendar.name));
  const back = routeTo("daily", { day: date });
  /** @type {Course} */
  const course = {
    ...packs,
    place: { kind: "day", date },
    number: puzzle.number,
    date,
    back,
    isLast: true,
  };
  const { solved } = diaryIn(progressOf(app).save, app.pack.language);
  return date in solved ? asReplay(course, date) : course;
}

/**
 * @param {Course} course
 * @param {string} which
 * @returns {Course}
 */
function asReplay(course, which) {
  return {
    ...course,
    place: { kind: "replay", key: `${course.base.name}/${which}` },
    isLast: true,
  };
}

/**
 * @param {App} app
 * @param {Pack} base
 */
async function packsOf(app, base) {
  const pack = await variantFor(app, base);
  const theme = new Set(pack.manifest.theme ?? base.manifest.theme);
  return { base, pack, theme, title: base.manifest.title ?? base.name };
}
