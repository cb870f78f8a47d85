/**
 * Keeps answers and secrets from a look at the save. It is not encryption: whoever reads this file
 * can undo it, as they could any scheme of a game that works offline.
 */

/**
 * @param {unknown} value
 * @param {number} salt A whole number below 2 ** 32. With a new one, equal values look different.
 */
export function scramble(value, salt) {
  const bytes = mask(new TextEncoder().encode(JSON.stringify(value)), salt);
  let signs = "";
  for (const byte of bytes) signs += String.fromCharCode(byte);
  return `${salt}:${btoa(signs)}`;
}

/** Throws if the text is damaged. */
export function unscramble(/** @type {string} */ text) {
  const [salt, encoded] = text.split(":");
  const signs = atob(encoded);
  const bytes = new Uint8Array(signs.length).map((_, index) => signs.charCodeAt(index));
  return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(mask(bytes, Number(salt))));
}

/**
 * @param {Uint8Array} bytes
 * @param {number} state
 */
function mask(bytes, state) {
  return bytes.map((byte) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return byte ^ (state >>> 24);
  });
}
