/** The dial's geometry, in hundredths of its width from its centre. */

/** @typedef {import("./effects.js").Point} Point */

/** @param {number} letters */
export function ringOf(letters) {
  const radius = letters <= 4 ? 28 : letters <= 6 ? 31.5 : letters <= 8 ? 34 : 37;
  const step = (2 * Math.PI) / letters;
  const places = Array.from({ length: letters }, (_, index) => ({
    x: radius * Math.sin(index * step),
    y: -radius * Math.cos(index * step),
  }));
  const size = Math.min(31, 1.94 * radius * Math.sin(step / 2), 2 * (46.5 - radius));
  // A straight drag that skips a letter passes this near the centre, and must not pick it up.
  const inner = radius - 0.8 * radius * (1 - Math.cos(step));
  return { radius, places, size, inner };
}

/**
 * The index of the letter under a point, or -1.
 * @param {ReturnType<typeof ringOf>} ring
 * @param {Point} point
 * @param {boolean} passing True in mid-drag; a first touch is given more room.
 */
export function letterAt({ radius, places, size, inner }, point, passing) {
  const distances = places.map(({ x, y }) => Math.hypot(point.x - x, point.y - y));
  const nearest = distances.indexOf(Math.min(...distances));
  if (!passing) return distances[nearest] <= size * 0.7 ? nearest : -1;
  const outward = (point.x * places[nearest].x + point.y * places[nearest].y) / radius;
  return distances[nearest] <= size / 2 && outward >= inner ? nearest : -1;
}

/**
 * An SVG path that curves gently through the points.
 * @param {Point[]} points
 */
export function curveThrough(points) {
  const tension = 0.13;
  const at = (/** @type {number} */ i) => points[Math.max(0, Math.min(i, points.length - 1))];
  const handle = (/** @type {number} */ i, /** @type {number} */ side) =>
    `${at(i).x + side * tension * (at(i + 1).x - at(i - 1).x)},` +
    `${at(i).y + side * tension * (at(i + 1).y - at(i - 1).y)}`;
  return points
    .map(({ x, y }, i) => (i ? `C${handle(i - 1, 1)} ${handle(i, -1)} ${x},${y}` : `M${x},${y}`))
    .join("");
}
