/** Offers to install the game. Browsers that clear away unvisited sites spare an installed one. */

import { button } from "./controls.js";

/** @type {(Event & {prompt: () => Promise<unknown>}) | null} */
let offer = null;
const changes = new EventTarget();

/** @param {any} event */
function setOffer(event) {
  offer = event;
  changes.dispatchEvent(new Event("change"));
}

export function watchInstallOffers() {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    setOffer(event);
  });
  addEventListener("appinstalled", () => setOffer(null));
}

/** Safari makes no offer, so its players are shown the way. An app's web view names no Safari. */
const isSafariTab = () =>
  Reflect.get(navigator, "standalone") === false && navigator.userAgent.includes("Safari/");

/**
 * It is hidden while the game cannot be installed.
 * @param {import("./app.js").App} app
 * @param {AbortSignal} [signal] Until then it follows the browser's offers.
 */
export function installButton({ dialogs, preview, t }, signal) {
  const install = () => {
    if (offer) {
      offer.prompt();
      // An offer can be used once.
      setOffer(null);
    } else
      dialogs.show({ title: t("install.title"), body: [t("install.safari"), t("install.move")] });
    render();
  };
  const element = button(t("install.title"), install, "plain");
  const render = () => (element.hidden = Boolean(preview) || !(offer || isSafariTab()));
  if (signal) changes.addEventListener("change", render, { signal });
  render();
  return element;
}
