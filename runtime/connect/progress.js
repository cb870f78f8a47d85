import { host } from "../host.js";
import { toast } from "../shell/messages.js";
import { LESSONS } from "./rules/lessons.js";
import { receiveGift, receivePurchase } from "./rules/rewards.js";
import { isSoundSave, restoreSave, SAVE_FORMAT } from "./rules/save.js";

/** @typedef {import("../shell/app.js").App} App */
/** @typedef {import("./rules/save.js").Save} Save */

/** @type {Progress | undefined} */
let shared;

/** The one Progress of the page. */
export const progressOf = (/** @type {App} */ app) => (shared ??= new Progress(app));

/** The player's save. It is read afresh each time, as another tab may have played since. */
export class Progress {
  /** @type {import("../shell/storage.js").SavedRecord<Save>} */
  #record;
  #changes = new EventTarget();

  /** @param {App} app */
  constructor(app) {
    this.#record = app.store.record("connect", SAVE_FORMAT, isSoundSave);
    if (app.preview) {
      const place = { level: app.preview, round: null };
      const languages = Object.fromEntries(app.site.languages.map(({ code }) => [code, place]));
      this.save = { ...this.save, lessons: LESSONS, askedForRating: true, languages };
      // A gift taken here would be lost to the real save.
      return;
    }
    host.onGift?.((gift) => {
      const save = receiveGift(this.save, gift);
      if (!save) return;
      this.save = save;
      app.sound.play("coin");
      toast(app.t("gift.received", { count: gift.coins }));
    });
    host.shop?.onPurchase?.((purchase) => {
      const save = receivePurchase(this.save, purchase);
      if (save) {
        this.save = save;
        app.sound.play("coin");
        toast(app.t("shop.delivered"));
      }
      return app.store.confirm("connect");
    });
  }

  get save() {
    return restoreSave(this.#record.load());
  }

  set save(save) {
    this.#record.save(save);
    this.#changes.dispatchEvent(new Event("change"));
  }

  /**
   * Hears of every change, in this tab or another.
   * @param {() => void} listener
   * @param {AbortSignal} signal
   */
  watch(listener, signal) {
    this.#changes.addEventListener("change", listener, { signal });
    this.watchOtherTabs(listener, signal);
  }

  /**
   * @param {() => void} listener
   * @param {AbortSignal} signal
   */
  watchOtherTabs(listener, signal) {
    this.#record.watch(listener, signal);
  }
}
