import { el } from "../../shell/dom.js";
import { pulse } from "../../shell/motion.js";
import { sprite } from "../../shell/sprites.js";
import { centreOf, flash, fly } from "./effects.js";

const MOST_COINS_IN_FLIGHT = 8;

/** The coin counter. Coins are saved at once, but counted here only when they have flown in. */
export class Purse {
  #app;
  #progress;
  #coin = sprite("coin");
  #amount = el("span", { class: "amount" });
  #inFlight = 0;

  /**
   * @param {import("../../shell/app.js").App} app
   * @param {import("../progress.js").Progress} progress
   * @param {AbortSignal} signal
   * @param {() => unknown} openShop
   */
  constructor(app, progress, signal, openShop) {
    this.#app = app;
    this.#progress = progress;
    this.element = el(
      "button",
      { class: "purse counter", onclick: openShop },
      this.#coin,
      this.#amount,
      sprite("icon_plus", "plus"),
    );
    progress.watch(() => this.#render(), signal);
    this.#render();
  }

  /** Call before saving coins that `collect` will show arriving. */
  expect(/** @type {number} */ coins) {
    this.#inFlight += coins;
  }

  /**
   * @param {number} coins
   * @param {import("./effects.js").Point[]} sources
   */
  async collect(coins, sources) {
    if (coins === 0) return;
    const rise = { translate: ["0 0", "0 -2.6rem"], opacity: [0, 1, 1, 1, 0] };
    flash(el("b", { class: "gain" }, `+${coins}`), sources[0], rise, { duration: 1100 });
    const flights = Array.from({ length: Math.min(coins, MOST_COINS_IN_FLIGHT) }, (_, index) => {
      const options = {
        delay: index * 60,
        duration: 620,
        bend: Math.random() * 0.5 - 0.25,
        scales: [0, 1.3, 1.2, 1.1, 1],
      };
      return fly(
        sprite("coin", "flying-coin"),
        sources[index % sources.length],
        centreOf(this.#coin),
        options,
      );
    });
    await Promise.all(flights);
    this.#inFlight -= coins;
    this.#app.sound.play("coin");
    pulse(this.#coin);
    this.#render();
  }

  #render() {
    const count = Math.max(0, this.#progress.save.coins - this.#inFlight);
    this.#amount.textContent = count.toLocaleString(this.#app.locale);
    this.element.ariaLabel = this.#app.t("prize.coins", { count });
  }
}
