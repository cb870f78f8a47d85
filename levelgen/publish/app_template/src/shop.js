/**
 * Google Play's billing. A purchase stays open with Google until the game has saved its goods
 * with its token. So after a crash it is found again, and the token keeps it from paying twice.
 *
 * The plugin's `isConsumable` and `restorePurchases` would close purchases before they are paid.
 */

import { App } from "@capacitor/app";
import { Preferences } from "@capacitor/preferences";
import { NativePurchases, PURCHASE_TYPE } from "@capgo/native-purchases";
import { before, pause, warn } from "./waiting.js";

/** @typedef {import("@capgo/native-purchases").Transaction} Transaction */

const ADS_REMOVED = { key: "ads removed" };
const [PURCHASED, PENDING] = ["1", "2"];
const IN_APP = { productType: PURCHASE_TYPE.INAPP };
// The plugin's own attempts to connect take up to 11 s.
const PATIENCE_MS = 20_000;

/** As Google last said, so that it holds offline. */
export const areAdsRemoved = async () => (await Preferences.get(ADS_REMOVED)).value === "true";
const setAdsRemoved = (/** @type {boolean} */ isRemoved) =>
  Preferences.set({ ...ADS_REMOVED, value: String(isRemoved) });

/**
 * @template T
 * @param {Promise<T>} call
 */
const answerTo = (call) => before(pause(PATIENCE_MS), call);

/**
 * @param {import("./settings.js").Offer[]} offers
 * @returns {import("./host-types.js").Shop}
 */
export function openShop(offers) {
  /** @type {(purchase: import("./host-types.js").Purchase) => Promise<boolean>} */
  let receive = async () => false;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  let onResume = () => {};

  /**
   * Each call to the plugin drops the connection of the one before, so they take turns.
   * @template T
   * @param {() => Promise<T>} task
   */
  function inTurn(task) {
    const result = queue.then(task);
    queue = result.catch(() => {});
    return result;
  }

  const offerOf = (/** @type {Transaction} */ { productIdentifier }) =>
    offers.find(({ id }) => id === productIdentifier);

  /** Google refunds within three days a purchase that this leaves open. */
  async function deliver(/** @type {Transaction} */ purchase) {
    const { isAcknowledged, purchaseState, purchaseToken, quantity = 1 } = purchase;
    const offer = offerOf(purchase);
    if (!offer || !purchaseToken || purchaseState !== PURCHASED) return;
    if (offer.removesAds) {
      await setAdsRemoved(true);
      // It is owned for good, and whatever came with it was paid on its first day.
      if (isAcknowledged) return;
    }
    const hints = Object.entries(offer.hints ?? {}).map(([hint, count]) => [
      hint,
      count * quantity,
    ]);
    const goods = { coins: offer.coins * quantity, hints: Object.fromEntries(hints) };
    if (!(await receive({ id: purchaseToken, ...goods }))) return;
    const close = offer.removesAds ? "acknowledgePurchase" : "consumePurchase";
    await answerTo(NativePurchases[close]({ purchaseToken }));
  }

  /** Delivers all that Google holds open, and returns it. */
  async function catchUp() {
    const { purchases } = await answerTo(NativePurchases.getPurchases(IN_APP));
    for (const purchase of purchases) await deliver(purchase).catch(warn);
    const paid = purchases.filter(({ purchaseState }) => purchaseState === PURCHASED);
    await setAdsRemoved(paid.some((purchase) => offerOf(purchase)?.removesAds));
    return purchases;
  }

  /** @param {string} productIdentifier */
  async function buy(productIdentifier) {
    // Google sells nothing again while the last one is open.
    const earlier = (await catchUp().catch(warn)) ?? [];
    // The player may take any time, but once they are back an answer is due.
    const resumed = new Promise((resolve) => (onResume = () => resolve(null)));
    const options = { ...IN_APP, productIdentifier, autoAcknowledgePurchases: false };
    try {
      const overdue = resumed.then(() => pause(PATIENCE_MS));
      await deliver(await before(overdue, NativePurchases.purchaseProduct(options))).catch(warn);
      return true;
    } catch (error) {
      if (Reflect.get(Object(error), "code") === "USER_CANCELED") return false;
      // The player may have been charged all the same, or may be paying in cash.
      const found = (await catchUp()).find((open) => open.productIdentifier === productIdentifier);
      if (found?.purchaseState !== PURCHASED) return found?.purchaseState === PENDING && "pending";
      return !earlier.some(({ purchaseToken }) => purchaseToken === found.purchaseToken);
    }
  }

  async function products() {
    const isRemoved = await areAdsRemoved();
    const productIdentifiers = offers.map(({ id }) => id);
    const listed = await answerTo(NativePurchases.getProducts({ ...IN_APP, productIdentifiers }));
    return offers.flatMap((offer) => {
      const price = listed.products.find(({ identifier }) => identifier === offer.id)?.priceString;
      return price && !(offer.removesAds && isRemoved) ? [{ ...offer, price }] : [];
    });
  }

  return {
    products: () => inTurn(products),
    buy: (id) => inTurn(() => buy(id)),
    onPurchase(pay) {
      receive = pay;
      inTurn(catchUp).catch(warn);
      App.addListener("resume", () => {
        onResume();
        inTurn(catchUp).catch(warn);
      });
    },
  };
}
