/** When each tutorial is given. A lesson ends when it is followed, skipped or outplayed. */

import { SETTINGS } from "../settings.js";
import { boosterOf } from "./boosters.js";
import { HINTS } from "./save.js";

const { boosters, lessons } = SETTINGS;

export const LESSONS = [...Object.keys(lessons), "bonus", ...boosters.order];

/**
 * The lesson that a level opens with. Outside the campaign, a newcomer is taught only the dial.
 * @param {import("./save.js").Save} save
 * @param {import("./turn.js").Table} table
 */
export function openingLesson(save, { place, level: { number: level } }) {
  if (place.kind !== "campaign") return save.lessons.includes("dial") ? null : "dial";
  const due = Object.entries(lessons).filter(([, from]) => from <= level);
  const candidates = [boosterOf(level), ...due.map(([name]) => name)];
  return candidates.find((name) => name && !save.lessons.includes(name)) ?? null;
}

/**
 * @param {import("./turn.js").Turn} turn
 * @param {string} name
 */
export function beginLesson({ save, round }, name) {
  if (!save.lessons.includes(name)) round.lesson ??= name;
}

/**
 * @param {import("./turn.js").Turn} turn
 * @param {string | null} [name] Only if this is the lesson being given.
 */
export function endLesson({ save, round }, name = round.lesson) {
  if (name === null || name !== round.lesson) return;
  if (!save.lessons.includes(name)) save.lessons.push(name);
  round.lesson = null;
}

/**
 * Ends the lesson being given. A hint that it offered for free goes to the player's hand.
 * @param {import("./turn.js").Turn} turn
 */
export function skipLesson(turn) {
  const hint = HINTS.find((hint) => hint === turn.round.lesson);
  if (hint) turn.save.hints[hint] += 1;
  endLesson(turn);
}

/** The opening levels, and the first with each booster. */
export function isTutorialLevel(/** @type {number} */ level) {
  const isFirstTurn = level < boosters.from + boosters.every * boosters.order.length;
  return level <= Math.max(...Object.values(lessons)) || (isFirstTurn && boosterOf(level) !== null);
}
