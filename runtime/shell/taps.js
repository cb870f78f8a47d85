/**
 * Keeps a tap from pressing what the player did not aim at. An unseen shield takes the taps that
 * come too soon after the screen has changed under the finger.
 */

import { el, setStyle } from "./dom.js";
import { pause } from "./motion.js";

// Phones count two taps as a double tap up to about 350 ms apart.
const DOUBLE_TAP_MS = 400;
// A player who goes on tapping means it, and must not find the screen dead.
const MOST_TAPS_IGNORED = 3;

const shield = el("div", { class: "shield", onpointerdown: takeTap, onclick: () => {} });
let lastTap = { "--x": "0px", "--y": "0px" };
let hasTapped = false;
let isPressed = false;
let ignored = 0;
let countdowns = 0;

export function watchTaps() {
  const press = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    hasTapped = isPressed = true;
    // The shield must not move yet, or it would take the click of a tap that began beside it.
    lastTap = { "--x": `${clientX}px`, "--y": `${clientY}px` };
  };
  const release = () => {
    isPressed = false;
    if (shield.isConnected && ignored <= MOST_TAPS_IGNORED) countDown();
  };
  addEventListener("pointerdown", press, true);
  addEventListener("pointerup", release, true);
  addEventListener("pointercancel", release, true);
  addEventListener("keydown", () => (hasTapped = false), true);
}

/** Call when a tap spends something, or takes away what was tapped: a double tap then counts once. */
export function ignoreSecondTap() {
  if (hasTapped) raise(false);
}

/** Call when something appears that a finger on its way elsewhere could press. */
export const ignoreEarlyTaps = () => raise(true);

/** @param {boolean} coversScreen False covers only the place of the last tap. */
function raise(coversScreen) {
  ignored = 0;
  setStyle(shield, lastTap);
  shield.classList.toggle("whole", coversScreen);
  // Nothing outside the top dialog can take a tap.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(shield);
  countDown();
}

async function countDown() {
  const countdown = ++countdowns;
  await pause(DOUBLE_TAP_MS);
  // The release of a held press starts another countdown, or its click would land underneath.
  if (countdown === countdowns && (!isPressed || ignored > MOST_TAPS_IGNORED)) shield.remove();
}

/** @param {PointerEvent} event */
function takeTap(event) {
  // The focus stays where it is.
  event.preventDefault();
  setStyle(shield, lastTap);
  shield.classList.remove("whole");
  if (++ignored <= MOST_TAPS_IGNORED) countDown();
}
