/** The game's dealings with the host. A service that fails counts as declined. */

import { host } from "../host.js";
import { isInterstitialDue, videoWait } from "./rules/rewards.js";
import { SETTINGS } from "./settings.js";

/** @typedef {import("./progress.js").Progress} Progress */

/**
 * @template T
 * @param {() => T | Promise<T>} service
 * @returns {Promise<T | null>}
 */
export async function askHost(service) {
  try {
    return await service();
  } catch (error) {
    console.warn("A host service failed:", error);
    return null;
  }
}

/** Whether the player has earned the reward. */
export async function watchVideo(/** @type {Progress} */ progress) {
  if (videoWait(progress.save, Date.now()) > 0) return false;
  if (!(await askHost(() => host.showRewardedVideo?.()))) return false;
  progress.save = { ...progress.save, videoAt: Date.now() };
  return true;
}

/**
 * @param {import("../shell/app.js").App} app
 * @param {Progress} progress
 * @param {number} level The one just finished.
 */
export async function betweenLevels({ dialogs, preview, t }, progress, level) {
  if (preview) return;
  const canAsk = host.rate || host.requestReview;
  if (canAsk && level >= SETTINGS.askForRatingAfter && !progress.save.askedForRating) {
    progress.save = { ...progress.save, askedForRating: true };
    // The stores forbid a question before their own prompt.
    if (host.requestReview) return void askHost(() => host.requestReview?.());
    const [title, body, yes, no] = [
      t("rate.title"),
      t("rate.body"),
      t("settings.rate"),
      t("rate.no"),
    ];
    if (await dialogs.confirm({ title, body, yes, no })) askHost(() => host.rate?.());
  } else if (isInterstitialDue(level)) {
    await askHost(() => host.showInterstitial?.());
  }
}
