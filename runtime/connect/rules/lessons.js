/** When each tutorial is given. A lesson ends when it is followed, skipped or outplayed. */

import { ECONOMY } from "../economy.js";
import { SETTINGS } from "../settings.js";
import { boosterOf } from "./boosters.js";
import { HINTS } from "./save.js";

const { boosters, lessons } = SETTINGS;

export const LESSONS = [...Object.keys(lessons), "bonus", "theme", ...boosters.order];

/**
 * The lesson that a level opens with. The tools are taught in whichever pack the player reaches
 * their level first.
 * @param {import("./save.js").Save} save
 * @param {import("./turn.js").Table} table
 */
export function openingLesson(save, { place, level, theme, isForChildren }) {
  if (place.kind === "replay") return null;
  const tools = Object.entries(lessons)
    .filter(([, from]) => from <= level.number)
    .map(([name]) => name)
    .filter((name) => name !== "wheel" || !(isForChildren || needsNoLesson(save, name)));
  const booster = place.kind === "campaign" && boosterOf(level.number);
  const hasStars = level.words.some(({ text }) => theme?.has(text));
  const candidates = [booster || null, "dial", hasStars ? "theme" : null, ...tools];
  return candidates.find((name) => name && !save.lessons.includes(name)) ?? null;
}

/**
 * Whether a level shows this tool, or the wheel. Each comes in with its lesson.
 * @param {import("./save.js").Save} save
 * @param {import("./save.js").Round} round
 * @param {string} tool
 */
export function isIntroduced(save, round, tool) {
  return round.lesson === tool || save.lessons.includes(tool) || needsNoLesson(save, tool);
}

/**
 * Whether the player has come by a tool in another way.
 * @param {import("./save.js").Save} save
 * @param {string} tool
 */
function needsNoLesson(save, tool) {
  if (tool === "bonus") return save.bonusWords > 0;
  if (tool === "wheel" && save.wheelAt) return true;
  // A hint that was won or bought can be used at once.
  const hint = HINTS.find((hint) => hint === tool);
  if (hint && save.hints[hint] > ECONOMY.start[hint]) return true;
  // So can any tool whose level the player has passed, or that has no lesson in the settings.
  const from = Object.entries(lessons).find(([name]) => name === tool)?.[1];
  return !from || Object.values(save.languages).some(({ level }) => level > from);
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
