/** The phone's services, for the games. Each sync bundles this as www/host.js. */

import { InAppReview } from "@capacitor-community/in-app-review";
import { App } from "@capacitor/app";
import { Capacitor } from "@capacitor/core";
import { addAdverts } from "./adverts.js";
import { fetchFile } from "./files.js";
import { watchGifts } from "./gifts.js";
import { settings } from "./settings.js";
import { areAdsRemoved, openShop } from "./shop.js";
import { storage } from "./storage.js";

/** @type {import("./host-types.js").Host} */
export const host = { storage, fetchFile };

const { adverts, audience, gifts, id, products, rating } = settings;

if (rating) host.requestReview = () => InAppReview.requestReview();

if (Capacitor.getPlatform() === "android") {
  host.onBack = (goBack) => App.addListener("backButton", () => goBack() || App.minimizeApp());
  if (products.length) host.shop = openShop(products);
  // Google's prompt has a quota, and past it a button would do nothing. So this opens the store.
  if (rating) host.rate = () => open(`https://play.google.com/store/apps/details?id=${id}`);
  const consentAsked = adverts
    ? addAdverts(host, adverts, areAdsRemoved, audience === "children")
    : Promise.resolve();
  if (gifts) host.onGift = (receive) => watchGifts(receive, gifts.maxCoins, consentAsked);
}
