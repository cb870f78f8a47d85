/**
 * What `levelgen app` made of levelgen.toml.
 *
 * @typedef {import("./host-types.js").Goods & {id: string}} Offer
 * @typedef {{appId: string, rewarded: string | null, interstitial: string | null}} AdvertIds
 *
 * @typedef {object} Settings
 * @property {string} id
 * @property {string | null} contentUrl
 * @property {AdvertIds | null} adverts
 * @property {"children" | "general"} audience
 * @property {Offer[]} products
 * @property {{maxCoins: number} | null} gifts
 * @property {boolean} rating
 */

import written from "../settings.json";

export const settings = /** @type {Settings} */ (/** @type {unknown} */ (written));
