import { button } from "../../shell/controls.js";
import { el, fill } from "../../shell/dom.js";
import { announce, toast } from "../../shell/messages.js";
import { animate, confetti, pulse } from "../../shell/motion.js";
import { sprite } from "../../shell/sprites.js";
import { ECONOMY } from "../economy.js";
import { spinWheel, wheelWait } from "../rules/rewards.js";
import { centreOf } from "../view/effects.js";
import { everySecond } from "./parts.js";

const TURNS = 5;
const SPIN_MS = 4200;

/** @param {import("../view/bar.js").Wallet} wallet */
export function showWheel({ app, progress, purse }) {
  const { t } = app;
  const slices = ECONOMY.rewards.wheel;
  const prizes = slices.map(({ item, count }, index) =>
    el(
      "div",
      { class: "slice", style: { rotate: `${index / slices.length}turn` } },
      item === "coins" ? String(count) : `×${count}`,
      sprite(item === "coins" ? "coin" : `hint_${item}`),
    ),
  );
  const face = el("div", { class: "face" }, ...prizes);
  const fixed = ["rim", "hub", "pointer"].map((part) => sprite(`wheel_${part}`, part));
  const wheel = el("div", { class: "wheel", "aria-hidden": "true" }, face, ...fixed);
  const about = t("wheel.about", { hours: ECONOMY.every.wheel_hours });
  const sayWon = (/** @type {import("../rules/rewards.js").Prize} */ { item, count }) =>
    t("wheel.won", { prize: t(`prize.${item}`, { count }) });
  // The page may have been closed before the last spin ended.
  const last = wheelWait(progress.save, Date.now()) > 0 && slices[progress.save.wheelSlice ?? -1];
  if (last) face.style.rotate = `${-slices.indexOf(last) / slices.length}turn`;
  const result = el("p", { class: "result" }, last ? sayWon(last) : about);
  let spinning = false;

  const spin = async () => {
    const won = spinWheel(progress.save, Date.now(), Math.random);
    if (!won) return;
    const { item, count } = slices[won.slice];
    const coins = item === "coins" ? count : 0;
    // Saved before the wheel moves, so that leaving neither loses the prize nor buys another try.
    spinning = true;
    purse.expect(coins);
    progress.save = won.save;
    render();
    result.textContent = about;
    await Promise.race([turnTo(face, won.slice, () => app.sound.play("tap")), dialog.closed]);
    spinning = false;
    render();
    result.textContent = sayWon({ item, count });
    (wheel.isConnected ? announce : toast)(result.textContent);
    app.sound.play("win");
    pulse(result);
    confetti();
    purse.collect(coins, [centreOf(wheel.isConnected ? wheel : document.body)]);
  };
  const start = button(t("wheel.spin"), spin);
  start.autofocus = true;
  const render = () => {
    const wait = wheelWait(progress.save, Date.now());
    start.disabled = wait > 0;
    fill(start, wait && !spinning ? t("wheel.wait", { time: clockTime(wait) }) : t("wheel.spin"));
  };
  everySecond(start, render);
  const dialog = app.dialogs.show({ title: t("wheel.title"), body: [wheel, result, start] });
}

/**
 * @param {HTMLElement} face
 * @param {number} slice
 * @param {() => void} tick Called as each slice passes the pointer.
 */
async function turnTo(face, slice, tick) {
  const slices = ECONOMY.rewards.wheel;
  const turns = TURNS - slice / slices.length;
  const from = face.style.rotate || "0turn";
  face.style.rotate = `${turns}turn`;
  const timing = { duration: SPIN_MS, easing: "cubic-bezier(.25,.1,.1,1)" };
  const turning = animate(face, { rotate: [from, `${turns}turn`] }, timing);
  const [animation] = face.getAnimations();
  let passed = 0;
  const listen = () => {
    const progress = animation?.effect?.getComputedTiming().progress;
    if (typeof progress !== "number" || !face.isConnected) return;
    const now = Math.round(progress * turns * slices.length);
    if (now > passed) tick();
    passed = now;
    requestAnimationFrame(listen);
  };
  listen();
  await turning;
}

/** @param {number} milliseconds */
function clockTime(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}
