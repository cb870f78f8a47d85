/** Saves in the app's own preferences, which the system does not clear as it may a web view's. */

import { Preferences } from "@capacitor/preferences";

/** @type {import("./host-types.js").HostStorage} */
export const storage = {
  async readAll() {
    const { keys } = await Preferences.keys();
    const read = async (/** @type {string} */ key) => [key, (await Preferences.get({ key })).value];
    return Object.fromEntries(await Promise.all(keys.map(read)));
  },
  write: (key, value) => Preferences.set({ key, value }),
};
