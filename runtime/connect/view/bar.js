/** The parts of the top bar that the title screen, the map and the calendar show too. */

import { iconButton } from "../../shell/controls.js";
import { el } from "../../shell/dom.js";
import { showShop } from "../dialogs/shop.js";
import { showWheel } from "../dialogs/wheel.js";
import { progressOf } from "../progress.js";
import { noticeClock, wheelWait } from "../rules/rewards.js";
import { Purse } from "./purse.js";

/**
 * What the dialogs that give or take coins need.
 * @typedef {object} Wallet
 * @property {import("../../shell/app.js").App} app
 * @property {import("../progress.js").Progress} progress
 * @property {Purse} purse
 */

const WHEEL_CHECK_MS = 30_000;

/**
 * @param {import("../../shell/app.js").App} app
 * @param {AbortSignal} signal
 * @returns {Wallet}
 */
export function openWallet(app, signal) {
  const progress = progressOf(app);
  // The language may have changed, and with it the player's variant.
  progress.followEconomy();
  /** @type {Purse} */
  const purse = new Purse(app, progress, signal, () => showShop(wallet));
  const wallet = { app, progress, purse };
  return wallet;
}

/**
 * Null inside a children's pack.
 * @param {Wallet} wallet
 * @param {AbortSignal} signal
 */
export function wheelButton(wallet, signal) {
  const { app, progress } = wallet;
  if (app.isForChildren) return null;
  const button = iconButton("wheel_icon", app.t("wheel.title"), () => showWheel(wallet));
  button.classList.add("wheel-button");
  const render = () => button.classList.toggle("ready", !wheelWait(progress.save, Date.now()));
  const checkClock = () => {
    const { save } = progress;
    const noted = noticeClock(save, Date.now());
    if (noted !== save) progress.save = noted;
    render();
  };
  const timer = setInterval(checkClock, WHEEL_CHECK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  progress.watch(render, signal);
  checkClock();
  return button;
}

/**
 * The top bar of the map and the calendar.
 * @param {Wallet} wallet
 * @param {AbortSignal} signal
 */
export function homeBar(wallet, signal) {
  const { app, purse } = wallet;
  return el(
    "header",
    { class: "bar" },
    iconButton("icon_home", app.t("home"), () => app.go("title")),
    el("div", {}, wheelButton(wallet, signal), purse.element),
  );
}
