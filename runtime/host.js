/**
 * The services of whatever the game runs in: a studio's native wrapper, a portal, or nothing.
 * Fill in the object below, or set `window.levelgenHost` before the page's scripts run. The game
 * hides whatever is left out.
 *
 * @typedef {{id: string, coins: number, price: string}} Product
 * @typedef {{id: string, coins: number}} Gift
 *
 * @typedef {object} Host
 * @property {() => Promise<boolean>} [showRewardedVideo] True if the player watched to the end.
 * @property {() => Promise<void>} [showInterstitial] Settles when the advert has closed.
 * @property {{products: () => Promise<Product[]>, buy: (id: string) => Promise<boolean>}} [shop]
 * @property {(receive: (gift: Gift) => void) => void} [onGift] Each gift's id pays once.
 * @property {() => unknown} [rate] Opens the store's rating page.
 * @property {string} [supportEmail]
 */

/** @type {Host} */
export const host = {
  ...Reflect.get(globalThis, "levelgenHost"),
};
