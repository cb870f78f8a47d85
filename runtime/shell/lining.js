/**
 * A background that hides a nine-patch's seams. Where a piece ends within a device pixel, the
 * browser lets some of what lies behind show through, so the patch's own colours are put there.
 */

const STOPS_AN_EM = 10;
// How far the lining reaches past a seam, in CSS pixels.
const OVERLAP = 2;

/**
 * A value for `background`: a band down and a band across, which leave out the corners.
 * @param {ImageData} picture
 * @param {number[]} split Left, right, top and bottom, in the picture's pixels.
 * @param {number} pixelsAnEm
 */
export function liningOf({ data, width, height }, [left, right, top, bottom], pixelsAnEm) {
  const step = pixelsAnEm / STOPS_AN_EM;
  const em = (/** @type {number} */ pixels) => `${pixels / pixelsAnEm}em`;
  const pixel = (/** @type {number} */ x, /** @type {number} */ y) =>
    data.subarray(4 * (y * width + x), 4 * (y * width + x + 1));

  /**
   * @param {(place: number) => Uint8ClampedArray} sample
   * @param {number} length
   * @param {number} before
   * @param {number} after
   */
  const stops = (sample, length, before, after) => {
    // Nothing may show through a shadow or past the outline.
    const isSolid = (/** @type {number} */ at) => at >= 0 && at < length && sample(at)[3] === 255;
    const colour = (/** @type {number} */ at) =>
      [at - step, at, at + step].every(isSolid) ? `rgb(${sample(at).slice(0, 3)})` : "transparent";
    const head = [];
    const tail = [];
    for (let at = 0; at <= before; at += step) head.push(`${colour(at)} ${em(at)}`);
    for (let at = 0; at <= after; at += step) {
      tail.unshift(`${colour(length - 1 - at)} calc(100% - ${em(at)})`);
    }
    return [...head, ...tail];
  };
  const start = (/** @type {number} */ inset) => `calc(${em(inset)} - ${OVERLAP}px)`;
  const span = (/** @type {number} */ insets) => `calc(100% - ${em(insets)} + ${2 * OVERLAP}px)`;
  const down = stops((y) => pixel(left, y), height, top, bottom);
  const across = stops((x) => pixel(x, (top + height - bottom) >> 1), width, left, right);
  return (
    `linear-gradient(${down}) ${start(left)} 0 / ${span(left + right)} 100% no-repeat, ` +
    `linear-gradient(to right, ${across}) 0 ${start(top)} / 100% ${span(top + bottom)} no-repeat`
  );
}
