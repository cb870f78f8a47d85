import { dayNumber } from "../shell/dates.js";
import { SETTINGS } from "./settings.js";

/** @typedef {import("../shell/pack.js").Pack} Pack */

/**
 * The address of each picture that has been read, by its hash.
 * @type {Map<string, string>}
 */
const addresses = new Map();

/**
 * The address of a level's background: its chapter's, its pack's, or one of the game's in turn.
 * @param {Pick<import("./course.js").Course, "base" | "pack" | "number" | "date">} course
 */
export async function sceneryOf({ base, pack, number, date }) {
  const { count, levels } = SETTINGS.backgrounds;
  const turn = date ? dayNumber(date) : Math.floor((number - 1) / levels);
  const owner = pack.manifest.background ? pack : base;
  return (
    (await pictureOf(base, chapterPicture(base, number))) ??
    (await pictureOf(owner, owner.manifest.background)) ??
    `art/backgrounds/${turn % count}.svg`
  );
}

/**
 * The file of the picture of a level's chapter. A level past the end is in the last chapter.
 * @param {Pack} pack
 * @param {number} level
 */
export const chapterPicture = ({ manifest: { chapters = [] } }, level) =>
  chapters.filter(({ first }) => first <= level).at(-1)?.picture;

/**
 * Null if it cannot be had. A level is playable without its picture, as when that is not cached yet.
 * @param {Pack} pack
 * @param {string | undefined} path
 */
export async function pictureOf(pack, path) {
  if (!path) return null;
  const hash = pack.manifest.files[path];
  if (!addresses.has(hash)) {
    const bytes = await pack.bytes(path).catch(() => null);
    // The cache keeps no types. Browsers recognise every other kind of picture by its bytes.
    const type = /\.svg$/i.test(path) ? "image/svg+xml" : "";
    if (bytes) addresses.set(hash, URL.createObjectURL(new Blob([bytes], { type })));
  }
  return addresses.get(hash) ?? null;
}
