/** Readers for the exported formats. They do no I/O. */

/**
 * @typedef {{upper: string, lower: string, fold: Record<string, string>}} Alphabet
 * @typedef {{byId: Map<number, string>, ids: Map<string, number>, vulgar: Set<string>}} Words
 *
 * @typedef {object} Region A sprite's place in an atlas.
 * @property {string} name With `_<index>` where it has one.
 * @property {string} page
 * @property {boolean} rotate
 * @property {number[]} xy
 * @property {number[]} size
 * @property {number[]} orig
 * @property {number[]} offset
 * @property {number[]} [split]
 */

/**
 * @param {string} words The text of words.txt.
 * @param {string} vulgar The text of vulgar.txt.
 * @returns {Words}
 */
export function parseWords(words, vulgar) {
  const fields = words.split(":");
  const [byId, ids] = [new Map(), new Map()];
  for (let i = 0; i + 1 < fields.length; i += 2) {
    byId.set(Number(fields[i]), fields[i + 1]);
    ids.set(fields[i + 1], Number(fields[i]));
  }
  return { byId, ids, vulgar: new Set(vulgar.split(",").filter(Boolean)) };
}

/**
 * The capital that a typed character stands for, or null if it is not a letter of the alphabet.
 * @param {Alphabet} alphabet
 * @param {string} typed
 */
export function capital({ upper, lower, fold }, typed) {
  const letter = typed.normalize("NFC");
  if (letter.length !== 1) return null;
  return fold[letter] ?? upper[lower.indexOf(letter)] ?? (upper.includes(letter) ? letter : null);
}

/**
 * @param {Alphabet} alphabet
 * @param {string} word
 */
export function lowerCase({ upper, lower, fold }, word) {
  const runOf = (/** @type {string} */ tile) =>
    Object.keys(fold).find((run) => run.length > 1 && fold[run] === tile);
  const small = (/** @type {string} */ tile) => lower[upper.indexOf(tile)] ?? tile;
  return [...word].map((tile) => [...(runOf(tile) ?? tile)].map(small).join("")).join("");
}

/**
 * Typed capitals, with those that make one tile (I and J in Dutch) joined.
 * @param {Alphabet} alphabet
 * @param {string} typed
 */
export function joined(alphabet, typed) {
  return Object.entries(alphabet.fold)
    .filter(([run]) => run.length > 1)
    .sort(([a], [b]) => b.length - a.length)
    .reduce((text, [run, tile]) => {
      const capitals = [...run].map((letter) => capital(alphabet, letter) ?? letter);
      return text.replaceAll(capitals.join(""), tile);
    }, typed);
}

/** Hebrew, Arabic and their like run from the right. */
export const directionOf = (/** @type {string} */ letters) =>
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(letters) ? "rtl" : "ltr";

/**
 * @param {string} text A libGDX atlas.
 * @returns {Region[]}
 */
export function parseAtlas(text) {
  /** @type {any[]} */
  const regions = [];
  for (const block of text.trim().split(/\r?\n\r?\n/)) {
    const [page, ...lines] = block.split(/\r?\n/);
    for (const line of lines) {
      const [field, value] = line.trim().split(": ");
      const region = regions.at(-1);
      if (value === undefined) regions.push({ name: line, page });
      else if (!line.startsWith(" ")) continue;
      else if (field === "rotate") region.rotate = value === "true";
      else if (field === "index") region.name += value === "-1" ? "" : `_${value}`;
      else region[field] = value.split(",").map(Number);
    }
  }
  return regions;
}
