import { dayNumber } from "../shell/dates.js";
import { SETTINGS } from "./settings.js";

/** @type {WeakMap<import("../shell/pack.js").Pack, string>} */
const addresses = new WeakMap();

/**
 * The address of a level's background: its pack's own, or else one of the game's in turn.
 * @param {Pick<import("./course.js").Course, "base" | "pack" | "number" | "date">} course
 */
export async function sceneryOf({ base, pack, number, date }) {
  const { count, levels } = SETTINGS.backgrounds;
  const turn = date ? dayNumber(date) : Math.floor((number - 1) / levels);
  const owner = pack.manifest.background ? pack : base;
  // A level is playable without its picture, as when that is not cached yet.
  return (await ownScenery(owner).catch(() => null)) ?? `art/backgrounds/${turn % count}.svg`;
}

/** @param {import("../shell/pack.js").Pack} pack */
async function ownScenery(pack) {
  const { background } = pack.manifest;
  if (!background) return null;
  if (!addresses.has(pack)) {
    // The cache keeps no types. Browsers recognise every other kind of picture by its bytes.
    const type = /\.svg$/i.test(background) ? "image/svg+xml" : "";
    addresses.set(pack, URL.createObjectURL(new Blob([await pack.bytes(background)], { type })));
  }
  return addresses.get(pack);
}
