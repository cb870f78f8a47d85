/**
 * Keeps a tap from pressing what the player did not aim at. An unseen shield takes the taps that
 * come too soon after the screen has changed under the finger.
 */

import { el, setStyle } from "./dom.js";
import { pause } from "./motion.js";

// Phones count two taps as a double tap up to about 350 ms apart.
const DOUBLE_TAP_MS = 400;
// A player who has made no tap for this long has stopped typing, and looked up.
const TYPING_PAUSE_MS = 1000;
// A player who goes on tapping one place means it, and must not find the screen dead.
const MOST_TAPS_IGNORED = 3;
// Two taps of one finger on one place lie no further apart than this.
const ONE_PLACE_PX = 20;

const shield = el("div", { class: "shield", onpointerdown: takeTap, onclick: () => {} });
let lastTap = { x: 0, y: 0, time: -Infinity, isRepeat: false };
/** Whether the shield stays whole until the taps have stopped. */
let awaitsPause = false;
let hasTapped = false;
let isPressed = false;
let ignored = 0;
let countdowns = 0;

export function watchTaps() {
  const press = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    hasTapped = isPressed = true;
    // The shield must not move yet, or it would take the click of a tap that began beside it.
    const isRepeat = Math.hypot(clientX - lastTap.x, clientY - lastTap.y) < ONE_PLACE_PX;
    lastTap = { x: clientX, y: clientY, time: performance.now(), isRepeat };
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

/** Call when something appears unasked: the rest of a word that is being typed then presses nothing. */
export function ignoreTapsUnderWay() {
  raise(true);
  awaitsPause = true;
  if (performance.now() - lastTap.time < TYPING_PAUSE_MS) countDown();
}

const moveToLastTap = () => setStyle(shield, { "--x": `${lastTap.x}px`, "--y": `${lastTap.y}px` });

/** @param {boolean} coversScreen False covers only the place of the last tap. */
function raise(coversScreen) {
  ignored = 0;
  awaitsPause = false;
  moveToLastTap();
  shield.classList.toggle("whole", coversScreen);
  // Nothing outside the top dialog can take a tap.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(shield);
  countDown();
}

async function countDown() {
  const countdown = ++countdowns;
  await pause(awaitsPause ? TYPING_PAUSE_MS : DOUBLE_TAP_MS);
  // The release of a held press starts another countdown, or its click would land underneath.
  if (countdown === countdowns && (!isPressed || ignored > MOST_TAPS_IGNORED)) shield.remove();
}

/** @param {PointerEvent} event */
function takeTap(event) {
  // The focus stays where it is.
  event.preventDefault();
  moveToLastTap();
  shield.classList.toggle("whole", awaitsPause);
  if (awaitsPause && !lastTap.isRepeat) ignored = 0;
  if (++ignored <= MOST_TAPS_IGNORED) countDown();
}
