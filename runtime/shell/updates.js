/**
 * Installs the service worker and moves to a new version of the site. A new version downloads in
 * the background and takes over only when asked, so a running page keeps the files it began with.
 */

import { ROOT } from "./files.js";

export class Updates {
  /** @type {ServiceWorkerRegistration | undefined} */
  #registration;

  /** @param {() => void} onReady Called when a new version is waiting. */
  async start(onReady) {
    const workers = navigator.serviceWorker;
    if (!workers) return;
    let controlled = Boolean(workers.controller);
    // Every tab restarts together. Nothing is lost, as each move is saved.
    workers.addEventListener("controllerchange", () => {
      if (controlled) location.reload();
      controlled = true;
    });
    const registration = await workers
      .register(new URL("sw.js", ROOT), { updateViaCache: "none" })
      .catch(() => undefined);
    if (!registration) return;
    this.#registration = registration;
    const watch = () => installed(registration).then(() => registration.waiting && onReady());
    registration.addEventListener("updatefound", watch);
    watch();
    // An installed app can stay open for weeks.
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    addEventListener("online", () => this.#check());
  }

  /** Restarts on the waiting version, if there is one, and says whether it will. */
  apply() {
    const waiting = navigator.serviceWorker?.controller && this.#registration?.waiting;
    waiting?.postMessage("take over");
    return Boolean(waiting);
  }

  /** As `apply`, but first looks for a new version and waits for it. */
  async fetchAndApply() {
    await this.#check();
    if (this.#registration) await installed(this.#registration);
    return this.apply();
  }

  async #check() {
    if (navigator.onLine) await this.#registration?.update().catch(() => {});
  }
}

/** @param {ServiceWorkerRegistration} registration */
async function installed({ installing }) {
  if (installing?.state !== "installing") return;
  await new Promise((resolve) => installing.addEventListener("statechange", resolve));
}
