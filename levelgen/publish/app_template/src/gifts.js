/** Coins by push. A message pays when the player taps it, or at once if the game is open. */

import { PushNotifications } from "@capacitor/push-notifications";
import { warn } from "./waiting.js";

/**
 * @param {(gift: import("./host-types.js").Gift) => void} receive
 * @param {number} maxCoins
 * @param {Promise<unknown>} consentAsked So that the player gets one question at a time.
 */
export function watchGifts(receive, maxCoins, consentAsked) {
  /** @param {import("@capacitor/push-notifications").PushNotificationSchema} message */
  const open = ({ id, data }) => {
    const coins = Number(data?.coins);
    if (coins > 0 && coins <= maxCoins) receive({ id: String(data.gift || id), coins });
  };
  PushNotifications.addListener("pushNotificationReceived", open);
  // Capacitor holds back the tap that started the app until this listens.
  PushNotifications.addListener("pushNotificationActionPerformed", (tap) => open(tap.notification));
  consentAsked.then(register).catch(warn);
}

async function register() {
  let { receive } = await PushNotifications.checkPermissions();
  // After one refusal the state is "prompt-with-rationale", and the player is left in peace.
  if (receive === "prompt") ({ receive } = await PushNotifications.requestPermissions());
  if (receive === "granted") await PushNotifications.register();
}
