/** The order of the dial's letters, clockwise from the top. */

import { shuffled } from "./chance.js";
import { isAnagram } from "./level.js";

/** @typedef {import("./level.js").Level} Level */

// Enough to meet every order of a small dial, where few or none are free of faults.
const TRIES = 200;
// Three letters spell their word from somewhere on the ring in any order, so faults are ranked.
const FAULT = { plain: 1000, unchanged: 100, filtered: 10, clockwise: 2, backwards: 1 };

/**
 * An order that spells neither the dial word nor a filtered word, and differs from the current.
 * @param {Level} level
 * @param {Set<string>} filtered
 * @param {import("./chance.js").Random} random
 * @param {string} [current]
 */
export function arrangeDial(level, filtered, random, current) {
  let best = { order: level.dial, faults: Infinity };
  for (let tries = 0; tries < TRIES && best.faults > 0; tries++) {
    const order = shuffled(level.dial, random).join("");
    const faults = faultsOf(order, level, filtered) + (order === current ? FAULT.unchanged : 0);
    if (faults < best.faults) best = { order, faults };
  }
  return best.order;
}

/**
 * Whether a saved order may still be shown, with the pack as it is now.
 * @param {string} order
 * @param {Level} level
 * @param {Set<string>} filtered
 */
export function suitsDial(order, level, filtered) {
  return isAnagram(order, level.dial) && faultsOf(order, level, filtered) < FAULT.plain;
}

/**
 * @param {string} order
 * @param {Level} level
 * @param {Set<string>} filtered
 */
function faultsOf(order, level, filtered) {
  const clockwise = order + order;
  const backwards = [...clockwise].reverse().join("");
  const isRude = (/** @type {string} */ text) => holdsAny(text, filtered, order.length);
  const longest = level.words
    .map(({ text }) => text)
    .filter((text) => text.length === order.length);
  const givesAway = (/** @type {string} */ text) => longest.some((word) => text.includes(word));
  return (
    (order === level.dial || isRude(order) ? FAULT.plain : 0) +
    (isRude(clockwise) ? FAULT.filtered : 0) +
    (isRude(backwards) ? FAULT.filtered : 0) +
    (givesAway(order) ? FAULT.filtered : 0) +
    (givesAway(clockwise) ? FAULT.clockwise : 0) +
    (givesAway(backwards) ? FAULT.backwards : 0)
  );
}

/**
 * @param {string} text
 * @param {Set<string>} words
 * @param {number} longest
 */
function holdsAny(text, words, longest) {
  for (let start = 0; start < longest; start++) {
    for (let length = 2; length <= longest; length++) {
      if (words.has(text.slice(start, start + length))) return true;
    }
  }
  return false;
}
