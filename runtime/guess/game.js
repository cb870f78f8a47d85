/**
 * @typedef {object} Game What the screen and its dialogs share.
 * @property {import("../shell/app.js").App} app
 * @property {import("../shell/text.js").Translate} t
 * @property {import("./rules/round.js").Settings} settings
 * @property {import("./table.js").Content} content
 * @property {import("../shell/formats.js").Words} words
 * @property {import("./options.js").Options} options
 * @property {import("./player.js").Player} player
 */

import { localDate } from "../shell/dates.js";

export const today = () => localDate(new Date());

/**
 * @param {Game} game
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} [style]
 */
export function dateText({ app }, date, style = { day: "numeric", month: "short" }) {
  return new Date(`${date}T00:00Z`).toLocaleDateString(app.locale, { ...style, timeZone: "UTC" });
}

/** As 0:42, or 5:07:42. A part of a second counts as one, so that 0:00 means over. */
export function clockText(/** @type {number} */ milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/**
 * Draws now, and again whenever the player's totals or profile change while the dialog is open.
 * @param {Game} game
 * @param {import("../shell/dialogs.js").Dialog} dialog
 * @param {() => void} draw
 */
export function drawOnChange({ player }, dialog, draw) {
  draw();
  player.addEventListener("change", draw);
  dialog.closed.then(() => player.removeEventListener("change", draw));
}

/**
 * @param {Game} game
 * @param {string} difficulty
 */
export const difficultyText = ({ settings, t }, difficulty) =>
  `${t(`guess.difficulty.${difficulty}`)} ×${settings.difficulties[difficulty].multiplier}`;

/**
 * The label of the way on from a round that is over.
 * @param {Game} game
 * @param {import("./session.js").Session} session
 */
export function nextText({ t }, { mode, nextMode }) {
  if (nextMode === "daily") return t("guess.next.daily");
  return mode === "free" ? t("guess.next") : t("guess.mode.free");
}
