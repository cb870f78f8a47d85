/** How a word's score is shown. */

import { el } from "./dom.js";

/** @typedef {import("./pack.js").Score} Score */

/** By the class `score-N`. Banned, bonus only and unknown words are all 0 here. */
export const SCORE_NAMES = ["no score", "1 easy", "2 everyday", "3 known", "4 hard"];

/** @param {Score | undefined} score */
export const shade = (score) => Math.max(score ?? 0, 0);

/** @param {number[]} shades */
export const scoreLegend = (shades) =>
  el("p", "legend", ...shades.map((at) => el("span", `key score-${at}`, SCORE_NAMES[at])));

/**
 * @param {string} text
 * @param {Score | undefined} score
 * @param {string} note
 * @param {() => void} onclick
 */
export const wordChip = (text, score, note, onclick) =>
  el(
    "button",
    { className: `chip key score-${shade(score)}`, title: SCORE_NAMES[shade(score)], onclick },
    text,
    note && el("small", "", note),
  );
