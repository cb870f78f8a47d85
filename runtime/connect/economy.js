/**
 * Prices and rewards. They are data: site.json brings them, from [economy] in levelgen.toml.
 *
 * @typedef {import("./rules/save.js").Hint} Hint
 *
 * @typedef {object} Economy docs/reference/economy.md explains each key.
 * @property {Record<"coins" | Hint, number>} start
 * @property {Record<Hint | "bomb_moves", number>} prices
 * @property {Record<Reward, number> & {combo: number[], wheel: Prize[]}} rewards
 * @property {Record<"bonus_words" | "streak_days" | "wheel_hours" | "video_seconds", number>} every
 *
 * @typedef {"level" | "chapter" | "bonus" | "rocket_tile" | "ufo" | "gold" | "monster" | "daily"
 *   | "streak" | "theme_word" | "event" | "video"} Reward
 * @typedef {import("./rules/rewards.js").Prize} Prize
 * @typedef {{[Group in keyof Economy]?: Partial<Economy[Group]>}} Changes
 */

import { PACK_SETTINGS } from "./pack-settings.js";
import { SETTINGS } from "./settings.js";

/** This player's economy. It changes with their variant, so read it at the moment of use. */
export const ECONOMY = /** @type {Economy} */ ({});

/**
 * @param {{usual: Economy, own: Changes}} published levelgen's numbers, and the studio's changes.
 * @param {Changes} [ofVariant]
 */
export function setEconomy({ usual, own }, ofVariant = {}) {
  const layers = [usual, numbersIn(SETTINGS, PACK_SETTINGS), own, ofVariant];
  for (const group of /** @type {(keyof Economy)[]} */ (Object.keys(usual))) {
    const values = layers.flatMap((layer) => Object.entries(layer[group] ?? {}));
    const given = values.filter(([, value]) => value !== undefined);
    Object.assign(ECONOMY, { [group]: Object.fromEntries(given) });
  }
}

/**
 * A studio's own copy of the settings from release 0.1 holds prices and rewards, which still count.
 * @param {any} settings
 * @param {any} packSettings
 * @returns {Changes}
 */
function numbersIn(settings, packSettings) {
  const { start, prices, bonus, boosters, wheel, video } = settings;
  return {
    start: { coins: start?.coins, ...start?.hints },
    prices: { ...prices, bomb_moves: boosters.bomb.price },
    rewards: {
      combo: settings.comboCoins,
      bonus: bonus?.coins,
      rocket_tile: settings.rocketCoinsATile,
      ufo: boosters.ufo.coins,
      gold: boosters.gold?.coins,
      monster: boosters.monster?.coins,
      daily: packSettings.daily.coins,
      event: packSettings.event?.coins,
      video: video?.coins,
      wheel: wheel?.slices,
    },
    every: {
      bonus_words: bonus?.words,
      wheel_hours: wheel?.hours,
      video_seconds: video?.secondsApart,
    },
  };
}
