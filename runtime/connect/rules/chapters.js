import { PACK_SETTINGS } from "../pack-settings.js";

/**
 * @typedef {object} Chapter
 * @property {string | null} name
 * @property {number} first
 * @property {number} last
 * @property {string} [picture] Among its pack's files.
 * @property {string} [line]
 */

/**
 * Every level's chapter. Levels before the first named one are cut into nameless chapters.
 * @param {{levels: number, chapters?: Chapter[]}} manifest
 * @returns {Chapter[]}
 */
export function chaptersOf({ levels, chapters = [] }) {
  const size = PACK_SETTINGS.chapterLevels;
  const unnamed = (chapters[0]?.first ?? levels + 1) - 1;
  const opening = Array.from({ length: Math.ceil(unnamed / size) }, (_, index) => ({
    name: null,
    first: index * size + 1,
    last: Math.min((index + 1) * size, unnamed),
  }));
  return [...opening, ...chapters];
}

/**
 * The last chapter, for a level past the end.
 * @param {Chapter[]} chapters
 * @param {number} level
 */
export const chapterAt = (chapters, level) =>
  chapters.find(({ last }) => level <= last) ?? chapters[chapters.length - 1];

/**
 * A nameless chapter goes by its number.
 * @param {Chapter} chapter
 * @param {import("../../shell/text.js").Translate} t
 */
export const nameOf = ({ name, first }, t) =>
  name ?? t("map.chapter", { number: Math.ceil(first / PACK_SETTINGS.chapterLevels) });
