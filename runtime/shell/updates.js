/**
 * Installs the service worker and moves to a new version of the site. A new version downloads in
 * the background and takes over only when asked, so a running page keeps the files it began with.
 */

import { host } from "../host.js";
import { ROOT } from "./files.js";

// A request at the wrong moment can put off the change of workers by half a minute.
const TAKEOVER_PATIENCE_MS = 3000;

export class Updates {
  /** @type {ServiceWorkerRegistration | undefined} */
  #registration;
  /** Whether another version has taken over, so that the page must reload to open a screen. */
  #isReplaced = false;

  /** @param {() => void} onReady Called when a new version is waiting, or has taken over. */
  async start(onReady) {
    host.onUpdate?.(() => {
      this.#isReplaced = true;
      onReady();
    });
    const workers = navigator.serviceWorker;
    if (!workers || host.fetchFile) return;
    let controlled = Boolean(workers.controller);
    workers.addEventListener("controllerchange", () => {
      this.#isReplaced = controlled;
      controlled = true;
      if (this.#isReplaced) onReady();
    });
    const registration = await workers
      .register(new URL("sw.js", ROOT), { updateViaCache: "none" })
      .catch(() => undefined);
    if (!registration) return;
    this.#registration = registration;
    const watch = () => installed(registration).then(() => this.isReady && onReady());
    registration.addEventListener("updatefound", watch);
    watch();
    // An installed app can stay open for weeks.
    document.addEventListener("visibilitychange", () => document.hidden || this.fetch());
    addEventListener("online", () => this.fetch());
  }

  get isReady() {
    const isWaiting = navigator.serviceWorker?.controller && this.#registration?.waiting;
    return this.#isReplaced || Boolean(isWaiting);
  }

  /** Lets a waiting version take over. True means that the page must now reload. */
  async takeOver() {
    if (this.isReady && !this.#isReplaced) {
      this.#registration?.waiting?.postMessage("take over");
      await new Promise((resolve) => {
        navigator.serviceWorker.addEventListener("controllerchange", resolve, { once: true });
        setTimeout(resolve, TAKEOVER_PATIENCE_MS);
      });
    }
    return this.#isReplaced;
  }

  /** Looks for a new version, and waits until it has downloaded. */
  async fetch() {
    if (!this.#registration || !navigator.onLine) return;
    await this.#registration.update().catch(() => {});
    await installed(this.#registration);
  }
}

/** @param {ServiceWorkerRegistration} registration */
async function installed({ installing }) {
  if (installing?.state !== "installing") return;
  await new Promise((resolve) => installing.addEventListener("statechange", resolve));
}
