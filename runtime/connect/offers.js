/** The named packs that the site offers in the player's language. */

import { today } from "../shell/dates.js";
import { OfflineError } from "../shell/files.js";
import { ECONOMY } from "./economy.js";
import { progressOf } from "./progress.js";
import { daysLeft, seasonOn } from "./rules/schedule.js";
import { drawVariant, holds } from "./rules/variants.js";

/** @typedef {import("../shell/app.js").App} App */
/** @typedef {import("../shell/files.js").Listing} Listing */
/** @typedef {import("../shell/pack.js").Pack} Pack */

/**
 * @param {App} app
 * @param {Listing["kind"]} kind
 */
export const listed = ({ site, pack }, kind) =>
  (site.packs ?? []).filter((each) => each.kind === kind && each.language === pack.language);

export const eventsOf = (/** @type {App} */ app) =>
  listed(app, "event").map((event) => seasonOn(event, today()));

/** The events that run today, and the children's packs. */
export const runsOnOffer = (/** @type {App} */ app) => [
  ...eventsOf(app).filter((event) => daysLeft(event, today()) > 0),
  ...listed(app, "kids"),
];

/**
 * @param {Listing & {key?: string}} listing
 * @returns {import("./rules/places.js").RunPlace}
 */
export function placeOf({ kind, name, key = name, levels, reward }) {
  const usual = kind === "event" ? ECONOMY.rewards.event : 0;
  return { kind: "run", key, levels, reward: reward ?? usual };
}

/**
 * The pack that this player plays for `base`: itself, or the variant that they were given.
 * @param {App} app
 * @param {Pack} base
 */
export async function variantFor(app, base) {
  const variants = listed(app, "variant").filter((variant) => variant.base === base.name);
  if (app.preview || !variants.length) return base;
  const progress = progressOf(app);
  const isDrawn = () => holds(progress.save.variants[base.name], variants);
  if (!isDrawn()) {
    // A variant that cannot be fetched would stop play, so the draw waits for a connection.
    if (!(await canOpen(app, variants))) return base;
    if (!isDrawn()) progress.takeVariant(base.name, drawVariant(variants, Math.random));
  }
  const given = variants.find(({ name }) => name === progress.save.variants[base.name].given);
  return given ? app.pack.named(given.name) : base;
}

/**
 * @param {App} app
 * @param {Listing[]} listings
 */
async function canOpen({ pack }, listings) {
  try {
    await Promise.all(listings.map(({ name }) => pack.named(name)));
    return true;
  } catch (error) {
    if (error instanceof OfflineError) return false;
    throw error;
  }
}
