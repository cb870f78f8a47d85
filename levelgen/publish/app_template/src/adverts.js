/** AdMob's rewarded and interstitial adverts. Nothing is requested until consent allows it. */

import {
  AdMob,
  AdmobConsentStatus,
  InterstitialAdPluginEvents as Interstitial,
  MaxAdContentRating,
  RewardAdPluginEvents as Rewarded,
} from "@capacitor-community/admob";
import { before, pause, warn } from "./waiting.js";

// A video that starts any later would take the player by surprise.
const LOAD_PATIENCE_MS = 10_000;
// A loaded advert expires after an hour.
const FRESH_MS = 55 * 60_000;
// Some mediated networks report the reward just after the advert has closed.
const LATE_REWARD_MS = 500;
const FOR_CHILDREN = {
  tagForChildDirectedTreatment: true,
  maxAdContentRating: MaxAdContentRating.General,
};

/** One advert that is loaded ahead. */
class Slot {
  /** @type {Promise<unknown> | null} */
  #loading = null;
  #loadedAt = 0;
  #prepare;

  /** @param {() => Promise<unknown>} prepare */
  constructor(prepare) {
    this.#prepare = prepare;
  }

  get isReady() {
    return Date.now() - this.#loadedAt < FRESH_MS;
  }

  async load() {
    if (this.isReady) return;
    this.#loading ??= this.#prepare()
      .then(() => (this.#loadedAt = Date.now()))
      .finally(() => (this.#loading = null));
    await this.#loading;
  }

  empty() {
    this.#loadedAt = 0;
  }

  /**
   * Settles when the advert has closed. The plugin's own promises do not: an interstitial's
   * settles as it opens, and that of a video which is left early never does.
   * @param {() => Promise<unknown>} show
   * @param {(end: () => void) => Promise<import("@capacitor/core").PluginListenerHandle>[]} listen
   */
  async show(show, listen) {
    this.empty();
    /** @type {() => void} */
    let end = () => {};
    const ended = new Promise((resolve) => (end = () => resolve(null)));
    const listeners = await Promise.all(listen(end));
    try {
      await Promise.race([ended, show().then(() => ended)]);
    } finally {
      for (const listener of listeners) listener.remove();
      this.load().catch(warn);
    }
  }
}

/**
 * Settles once the player has been asked for consent, or could not be.
 * @param {import("./host-types.js").Host} host
 * @param {import("./settings.js").AdvertIds} ids
 * @param {() => Promise<boolean>} areAdsRemoved Videos stay, as the player chooses to watch them.
 * @param {boolean | Promise<boolean>} forChildren Adverts are then child-directed, and for all ages.
 */
export function addAdverts(host, { rewarded, interstitial }, areAdsRemoved, forChildren) {
  /** @type {Promise<boolean> | null} Null after a failure, as when offline, so as to ask again. */
  let consent = null;
  const isAllowed = () =>
    (consent ??= askConsent().catch((error) => {
      warn(error);
      consent = null;
      return false;
    }));

  async function askConsent() {
    const isForChildren = await forChildren;
    let info = await AdMob.requestConsentInfo({ tagForUnderAgeOfConsent: isForChildren });
    if (info.status === AdmobConsentStatus.REQUIRED) info = await AdMob.showConsentForm();
    if (info.privacyOptionsRequirementStatus === "REQUIRED") {
      host.showAdChoices = () => changeConsent().catch(warn);
    }
    if (info.canRequestAds) await AdMob.initialize(isForChildren ? FOR_CHILDREN : {});
    return info.canRequestAds;
  }

  async function changeConsent() {
    await AdMob.showPrivacyOptionsForm();
    consent = null;
    for (const slot of [video, between]) slot.empty();
    await loadAhead();
  }

  const slotFor = (/** @type {() => Promise<unknown>} */ prepare) =>
    new Slot(async () => {
      if (!(await isAllowed())) throw new Error("There is no consent to adverts.");
      await prepare();
    });
  const video = slotFor(() => AdMob.prepareRewardVideoAd({ adId: rewarded ?? "" }));
  const between = slotFor(() => AdMob.prepareInterstitial({ adId: interstitial ?? "" }));

  async function loadAhead() {
    if (!(await isAllowed())) return;
    if (rewarded) video.load().catch(warn);
    if (interstitial && !(await areAdsRemoved())) between.load().catch(warn);
  }

  async function showVideo() {
    await before(pause(LOAD_PATIENCE_MS), video.load());
    let isEarned = false;
    await video.show(
      () => AdMob.showRewardVideoAd(),
      (end) => [
        AdMob.addListener(Rewarded.Rewarded, () => (isEarned = true)),
        AdMob.addListener(Rewarded.Dismissed, () => setTimeout(end, isEarned ? 0 : LATE_REWARD_MS)),
        AdMob.addListener(Rewarded.FailedToShow, end),
      ],
    );
    return isEarned;
  }

  async function showBetweenLevels() {
    if (await areAdsRemoved()) return;
    // The player never waits for one to load.
    if (!between.isReady) return void between.load().catch(warn);
    await between.show(
      () => AdMob.showInterstitial(),
      (end) => [
        AdMob.addListener(Interstitial.Dismissed, end),
        AdMob.addListener(Interstitial.FailedToShow, end),
      ],
    );
  }

  if (rewarded) host.showRewardedVideo = showVideo;
  if (interstitial) host.showInterstitial = showBetweenLevels;
  return loadAhead().catch(warn);
}
