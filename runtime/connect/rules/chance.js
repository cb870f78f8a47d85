/** @typedef {() => number} Random As `Math.random`. */

/**
 * @template T
 * @param {readonly T[]} items
 * @param {Random} random
 */
export const pick = (items, random) => items[Math.floor(random() * items.length)];

/**
 * @template T
 * @param {Iterable<T>} items
 * @param {Random} random
 */
export function shuffled(items, random) {
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [result[i], result[j]] = [result[j], result[i]];
  }
  return result;
}
