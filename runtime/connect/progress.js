import { host } from "../host.js";
import { toast } from "../shell/messages.js";
import { ECONOMY, setEconomy } from "./economy.js";
import { LESSONS } from "./rules/lessons.js";
import { receiveGift, receivePurchase } from "./rules/rewards.js";
import { hasPlayed, isSoundSave, restoreSave, SAVE_FORMAT, withOtherStart } from "./rules/save.js";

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
  #app;
  #changes = new EventTarget();

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#record = app.store.record("connect", SAVE_FORMAT, isSoundSave);
    setEconomy(app.site.economy);
    this.followEconomy();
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

  /** Takes up the economy of this player's variant of the campaign, or of a previewed one. */
  followEconomy() {
    const { pack, preview, site } = this.#app;
    const given = preview ? pack.name : this.save.variants[pack.language]?.given;
    setEconomy(site.economy, site.packs?.find(({ name }) => name === given)?.economy);
  }

  /**
   * Saves the variant that the player is given. A new player gets the start of their first campaign's.
   * @param {string} base
   * @param {import("./rules/variants.js").Draw} draw
   */
  takeVariant(base, draw) {
    const { save } = this;
    const { start } = ECONOMY;
    const isFirstDraw = this.#app.site.languages.every(({ code }) => !(code in save.variants));
    save.variants[base] = draw;
    this.save = save;
    this.followEconomy();
    if (isFirstDraw && !hasPlayed(save)) this.save = withOtherStart(save, start, ECONOMY.start);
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
