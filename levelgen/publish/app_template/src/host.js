/** The phone's services, for the games. Each sync bundles this as www/host.js. */

import { InAppReview } from "@capacitor-community/in-app-review";
import { App } from "@capacitor/app";
import { Capacitor } from "@capacitor/core";
import { Share } from "@capacitor/share";
import { addAdverts } from "./adverts.js";
import { Content } from "./content.js";
import { fetchFile } from "./files.js";
import { watchGifts } from "./gifts.js";
import { settings } from "./settings.js";
import { areAdsRemoved, openShop } from "./shop.js";
import { restoreWebFetch } from "./site.js";
import { storage } from "./storage.js";

/** @type {import("./host-types.js").Host} */
export const host = { storage, fetchFile };

const { adverts, audience, contentUrl, gifts, id, products, rating } = settings;

const content = contentUrl ? new Content(contentUrl) : null;
if (content) {
  restoreWebFetch();
  host.fetchFile = (url) => content.fetchFile(url);
  host.pictureAt = (path) => content.pictureAt(path);
  host.onUpdate = (ready) => content.watch(ready);
}

host.share = (text) =>
  Share.share({ text }).catch((error) => {
    // The plugin reports a sheet that the player has closed as a failure.
    if (error.message !== "Share canceled") throw error;
  });

if (rating) host.requestReview = () => InAppReview.requestReview();

if (Capacitor.getPlatform() === "android") {
  host.onBack = (goBack) => App.addListener("backButton", () => goBack() || App.minimizeApp());
  if (products.length) host.shop = openShop(products);
  // Google's prompt has a quota, and past it a button would do nothing. So this opens the store.
  if (rating) host.rate = () => open(`https://play.google.com/store/apps/details?id=${id}`);
  const forChildren = audience === "children" || (content?.hasGainedChildrensPack() ?? false);
  const consentAsked = adverts
    ? addAdverts(host, adverts, areAdsRemoved, forChildren)
    : Promise.resolve();
  if (gifts) host.onGift = (receive) => watchGifts(receive, gifts.maxCoins, consentAsked);
}
