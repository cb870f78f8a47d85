/** Pieces that several dialogs share. */

import { host } from "../../host.js";
import { button } from "../../shell/controls.js";
import { el, fill } from "../../shell/dom.js";
import { toast } from "../../shell/messages.js";
import { sprite } from "../../shell/sprites.js";
import { ignoreSecondTap } from "../../shell/taps.js";
import { videoWait } from "../rules/rewards.js";
import { watchVideo } from "../services.js";
import { centreOf } from "../view/effects.js";

// Longer than a video. One that has not ended by then may be asked for again.
const VIDEO_PATIENCE_MS = 60_000;

/** A dialog's picture, with rays turning behind it. */
export const hero = (/** @type {string} */ name) =>
  el("div", { class: "hero" }, sprite("rays", "rays"), sprite(name));

const PAY_LABELS = {
  level: "level.reward",
  combo: "level.combo",
  chapter: "map.chapter_reward",
  daily: "daily.reward",
  streak: "daily.streak_reward",
  event: "event.reward",
};

/**
 * Shows a dialog that has a row for each pay, from which the coins fly to the purse. Settles when
 * the player moves on.
 * @param {import("../view/bar.js").Wallet} wallet
 * @param {import("../rules/places.js").Pay[]} pays
 * @param {(rows: HTMLElement[]) => import("../../shell/dialogs.js").DialogOptions} around
 */
export function showWithPays({ app, purse }, pays, around) {
  const sums = pays.map(({ coins }) => el("span", { class: "cost" }, sprite("coin"), `+${coins}`));
  const rows = pays.map(({ reason }, at) =>
    el("div", { class: "row" }, app.t(PAY_LABELS[reason]), sums[at]),
  );
  const dialog = app.dialogs.show({ ...around(rows), dismissible: false });
  pays.forEach(({ coins }, at) => purse.collect(coins, [centreOf(sums[at])]));
  return dialog.closed;
}

/**
 * Calls `render` now, and each second for as long as the element is in the page.
 * @param {Element} element
 * @param {() => void} render
 */
export function everySecond(element, render) {
  const timer = setInterval(() => (element.isConnected ? render() : clearInterval(timer)), 1000);
  render();
}

/**
 * Offers a rewarded video, or counts down to the next. Null if the host has none, and for children.
 * @param {import("../view/bar.js").Wallet} wallet
 * @param {string} label
 * @param {() => void} reward
 */
export function videoButton({ app, progress }, label, reward) {
  if (!host.showRewardedVideo || app.isForChildren) return null;
  let watching = false;
  const watch = async () => {
    ignoreSecondTap();
    watching = true;
    render();
    const timer = setTimeout(() => (watching = false), VIDEO_PATIENCE_MS);
    if (await watchVideo(progress)) reward();
    else toast(app.t("video.none"));
    clearTimeout(timer);
    watching = false;
    render();
  };
  const element = button(label, watch, "secondary");
  const render = () => {
    const seconds = Math.ceil(videoWait(progress.save, Date.now()) / 1000);
    element.disabled = watching || seconds > 0;
    fill(element, sprite("icon_video"), seconds ? app.t("video.wait", { seconds }) : label);
  };
  everySecond(element, render);
  return element;
}
