/** What comes from outside a level: the wheel and the host's services. */

import { ECONOMY } from "../economy.js";
import { SETTINGS } from "../settings.js";
import { isTutorialLevel } from "./lessons.js";
import { HINTS, isCount } from "./save.js";

/** @typedef {import("./save.js").Save} Save */
/** @typedef {{item: "coins" | import("./save.js").Hint, count: number}} Prize */

// Enough to know a gift or a purchase that is sent again, without the save growing for ever.
const GIFTS_REMEMBERED = 100;

/**
 * @param {Save} save
 * @param {Prize} prize
 * @returns {Save}
 */
export function award(save, { item, count }) {
  if (!isCount(count)) return save;
  if (item === "coins") return { ...save, coins: save.coins + count };
  return { ...save, hints: { ...save.hints, [item]: save.hints[item] + count } };
}

/**
 * Milliseconds until the wheel may be spun.
 * @param {Save} save
 * @param {number} now
 */
export function wheelWait(save, now) {
  const start = noticeClock(save, now).rewoundAt || save.wheelAt;
  return Math.max(0, start + ECONOMY.every.wheel_hours * 3600e3 - now);
}

/**
 * A clock that is set back gives no spin, but one that was once far ahead must not lock the
 * player out until that day comes. So the wait starts again from when this is first seen.
 * @param {Save} save
 * @param {number} now
 * @returns {Save} The same object if there is nothing to note.
 */
export function noticeClock(save, now) {
  const rewoundAt = now < save.wheelAt ? Math.min(save.rewoundAt || now, now) : 0;
  return rewoundAt === save.rewoundAt ? save : { ...save, rewoundAt };
}

/**
 * Milliseconds until a rewarded video may be offered.
 * @param {Save} save
 * @param {number} now
 */
export function videoWait({ videoAt }, now) {
  const period = ECONOMY.every.video_seconds * 1e3;
  // A clock that was once far ahead must not lock the player out until that day comes.
  return Math.abs(now - videoAt) >= period ? 0 : videoAt + period - now;
}

/**
 * Null while the wheel is resting.
 * @param {Save} save
 * @param {number} now
 * @param {import("./chance.js").Random} random
 */
export function spinWheel(save, now, random) {
  if (wheelWait(save, now) > 0) return null;
  const slice = Math.floor(random() * ECONOMY.rewards.wheel.length);
  const spun = { wheelAt: now, wheelSlice: slice, rewoundAt: 0 };
  return { slice, save: { ...award(save, ECONOMY.rewards.wheel[slice]), ...spun } };
}

/**
 * Null for a gift that has been paid already, or that is not one.
 * @param {Save} save
 * @param {import("../../host.js").Gift} gift
 */
export function receiveGift(save, gift) {
  if (!gift?.id || !isCount(gift.coins) || save.gifts.includes(gift.id)) return null;
  const gifts = [...save.gifts, gift.id].slice(-GIFTS_REMEMBERED);
  return { ...award(save, { item: "coins", count: gift.coins }), gifts };
}

/**
 * Null for a purchase that has been paid already. Its id is saved with its goods, in one write.
 * @param {Save} save
 * @param {import("../../host.js").Purchase} purchase
 */
export function receivePurchase(save, purchase) {
  if (save.purchases.includes(purchase.id)) return null;
  const purchases = [...save.purchases, purchase.id].slice(-GIFTS_REMEMBERED);
  return { ...prizesOf(purchase).reduce(award, save), purchases };
}

/**
 * @param {import("../../host.js").Goods} goods
 * @returns {Prize[]}
 */
export function prizesOf({ coins, hints = {} }) {
  /** @type {Prize[]} */
  const prizes = [{ item: "coins", count: coins }];
  for (const item of HINTS) prizes.push({ item, count: hints[item] });
  return prizes.filter(({ count }) => count > 0);
}

/** @param {number} level The one just finished. */
export const isInterstitialDue = (level) =>
  level % SETTINGS.interstitialEvery === 0 &&
  !isTutorialLevel(level) &&
  !isTutorialLevel(level + 1);
