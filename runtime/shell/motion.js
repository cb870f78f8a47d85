/** Animation that respects the system's reduced motion and the player's own switch. */

import { el } from "./dom.js";
import { sprite } from "./sprites.js";

const CONFETTI_SHAPES = 6;

export const isStill = () =>
  document.documentElement.classList.contains("still") ||
  matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Settles when the animation ends or is cancelled, and at once when motion is reduced.
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} options
 */
export async function animate(element, frames, options) {
  if (isStill()) return;
  await element.animate(frames, { easing: "ease-out", ...options }).finished.catch(() => {});
}

/**
 * Waits on the animations' clock. It animates no element: an animated body that a dialog has made
 * inert can stay so in Chromium, and then nothing answers a tap.
 * @param {number} duration
 */
export async function pause(duration) {
  const timer = new Animation(new KeyframeEffect(null, null, duration));
  timer.play();
  await timer.finished;
}

/** A pause that is only there for the eye. */
export async function beat(/** @type {number} */ duration) {
  if (!isStill()) await pause(duration);
}

/** @param {Element} element */
export const shake = (element) =>
  animate(element, { translate: ["0", "-9px", "8px", "-6px", "4px", "0"] }, { duration: 380 });

/** @param {Element} element */
export const pulse = (element, delay = 0) =>
  animate(element, { scale: [1, 1.2, 1] }, { duration: 340, delay });

/**
 * Shows a short-lived element above everything, dialogs included.
 * @param {HTMLElement} element
 */
export function overlay(element) {
  element.classList.add("overlay");
  element.popover = "manual";
  document.body.append(element);
  element.showPopover?.();
  return element;
}

export async function confetti() {
  if (isStill()) return;
  const sky = overlay(el("div", { class: "sky", "aria-hidden": "true" }));
  const falls = Array.from({ length: 70 }, (_, index) => {
    const side = index % 2 ? 1 : -1;
    const piece = sprite(`confetti_${(index >> 1) % CONFETTI_SHAPES}`, "confetti");
    piece.style.left = `${50 - side * 52}%`;
    sky.append(piece);
    const [reach, rise] = [side * (10 + Math.random() * 65), 25 + Math.random() * 45];
    const spin = `${Math.random()} ${Math.random()} 1`;
    const frames = [
      { translate: "0 0", rotate: `${spin} 0turn`, easing: "cubic-bezier(.1,.8,.4,1)" },
      { translate: `${reach * 0.8}vw ${-rise}vh`, offset: 0.3, easing: "ease-in" },
      { translate: `${reach}vw 35vh`, rotate: `${spin} ${3 + Math.random() * 4}turn` },
    ];
    const duration = 2000 + Math.random() * 1200;
    return animate(piece, frames, { duration, easing: "linear", fill: "forwards" });
  });
  await Promise.all(falls);
  sky.remove();
}
