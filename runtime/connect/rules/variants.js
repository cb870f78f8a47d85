/**
 * Gives a player one of a pack's variants, or the pack itself.
 *
 * @typedef {{name: string, share?: number}} Variant `share` is the part of the players who get it.
 * @typedef {{among: string[], given: string | null}} Draw Null is the pack itself.
 */

/**
 * A draw holds for as long as any variant that it was made among is on offer. So adding one moves
 * no player, and a later test draws afresh.
 * @param {Draw | undefined} draw
 * @param {Variant[]} variants
 */
export const holds = (draw, variants) => variants.some(({ name }) => draw?.among.includes(name));

/**
 * Variants without a share split what is left evenly with the pack itself.
 * @param {Variant[]} variants
 * @param {import("./chance.js").Random} random
 * @returns {Draw}
 */
export function drawVariant(variants, random) {
  const shares = variants.flatMap(({ share }) => share ?? []);
  const taken = shares.reduce((sum, share) => sum + share, 0);
  const even = Math.max(0, 1 - taken) / (variants.length - shares.length + 1);
  let chance = random() * Math.max(1, taken);
  const given = variants.find(({ share }) => (chance -= share ?? even) < 0);
  return { among: variants.map(({ name }) => name), given: given?.name ?? null };
}
