/** Things that fly and sparkle. All of it is decoration, and is skipped when motion is reduced. */

import { setStyle } from "../../shell/dom.js";
import { animate, isStill, overlay } from "../../shell/motion.js";
import { sprite } from "../../shell/sprites.js";

/** @typedef {{x: number, y: number}} Point */

const EXPLOSION_FRAMES = 4;

/** @param {Element} element */
export function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/**
 * Shows an element at a point for as long as its animation lasts.
 * @param {HTMLElement} element
 * @param {Point} at
 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} options
 */
export async function flash(element, at, frames, options) {
  if (isStill()) return;
  element.classList.add("effect");
  element.ariaHidden = "true";
  setStyle(overlay(element), { left: `${at.x}px`, top: `${at.y}px` });
  await animate(element, frames, { fill: "both", ...options });
  element.remove();
}

/**
 * Flies an element along a slight arc.
 * @param {HTMLElement} element
 * @param {Point} from
 * @param {Point} to
 * @param {{duration?: number, delay?: number, scales?: number[], bend?: number}} [options]
 */
export function fly(element, from, to, options = {}) {
  const { duration = 480, delay = 0, scales = [1, 1.15, 1], bend = 0.12 } = options;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const translate = Array.from({ length: 9 }, (_, index) => {
    const [along, aside] = [index / 8, Math.sin((index / 8) * Math.PI) * bend];
    return `${dx * along - dy * aside}px ${dy * along + dx * aside}px`;
  });
  return flash(
    element,
    from,
    { translate, scale: scales },
    { duration, delay, easing: "ease-in-out" },
  );
}

/** @param {Point} at */
export function sparkle(at, count = 5) {
  for (let index = 0; index < count; index++) {
    const [angle, reach] = [((index + Math.random()) / count) * 2 * Math.PI, 1.4 + Math.random()];
    const translate = ["0 0", `${Math.cos(angle) * reach}rem ${Math.sin(angle) * reach}rem`];
    flash(sprite("sparkle"), at, { translate, scale: [0.4, 1.2, 0] }, { duration: 520 });
  }
}

/** @param {Point} at */
export async function explosion(at) {
  for (let frame = 0; frame < EXPLOSION_FRAMES; frame++) {
    const picture = sprite(`explosion_${frame}`, "blast");
    await flash(picture, at, { scale: [1, 1.15] }, { duration: 130 });
  }
}
