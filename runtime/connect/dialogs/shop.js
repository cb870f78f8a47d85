import { host } from "../../host.js";
import { button } from "../../shell/controls.js";
import { el, fill } from "../../shell/dom.js";
import { toast } from "../../shell/messages.js";
import { sprite } from "../../shell/sprites.js";
import { ignoreSecondTap } from "../../shell/taps.js";
import { ECONOMY } from "../economy.js";
import { award, prizesOf } from "../rules/rewards.js";
import { askHost } from "../services.js";
import { centreOf } from "../view/effects.js";
import { waysToEarn } from "./help.js";
import { hero, videoButton } from "./parts.js";
import { showWheel } from "./wheel.js";

/** @typedef {import("../view/bar.js").Wallet} Wallet */

const PILES = ["coins_small", "coins_medium", "coins_large"];
// After this the shop counts as closed, until its products do arrive.
const SHOP_PATIENCE_MS = 10_000;

/**
 * Every way to more coins.
 * @param {Wallet} wallet
 * @param {boolean} [isShort] Whether the player has just been refused for want of coins.
 */
export function showShop(wallet, isShort = false) {
  const { app, progress, purse } = wallet;
  const { t } = app;
  const pay = (/** @type {number} */ count) => {
    purse.expect(count);
    progress.save = award(progress.save, { item: "coins", count });
    purse.collect(count, [centreOf(document.body)]);
    toast(t("shop.paid", { count }));
  };
  const spin = () => {
    dialog.close();
    showWheel(wallet);
  };
  const wheel = [
    button([sprite("wheel_icon"), t("wheel.title")], spin, "gold"),
    el("p", { class: "quiet" }, t("shop.earn")),
  ];
  const coins = ECONOMY.rewards.video;
  // What is bought in a designer's preview would be lost.
  const shop = app.preview || app.isForChildren ? undefined : host.shop;
  const dialog = app.dialogs.show({
    title: t(isShort ? "shop.short" : "shop.title"),
    body: [
      shop ? shelf(app, shop, pay) : hero("coins_medium"),
      videoButton(wallet, t("video.coins", { coins }), () => pay(coins)),
      ...(app.isForChildren ? [] : wheel),
      ...waysToEarn(app),
    ],
  });
  return dialog;
}

/**
 * @param {import("../../shell/app.js").App} app
 * @param {NonNullable<typeof host.shop>} shop
 * @param {(coins: number) => void} pay
 */
function shelf({ t }, shop, pay) {
  const element = el("div", { class: "shelf" }, el("p", { class: "quiet" }, t("shop.loading")));
  const close = () => fill(element, el("p", { class: "quiet" }, t("shop.closed")));
  const timer = setTimeout(close, SHOP_PATIENCE_MS);
  askHost(() => shop.products()).then((products) => {
    clearTimeout(timer);
    if (!products?.length) return close();
    const rows = products.map((product, index) => {
      const { id, coins, price, removesAds } = product;
      const buy = button(price, async () => {
        ignoreSecondTap();
        buy.disabled = true;
        const outcome = await askHost(() => shop.buy(id));
        if (outcome === "pending") toast(t("shop.pending"));
        else if (!outcome) toast(t("shop.declined"));
        else if (!shop.onPurchase) pay(coins);
        else if (removesAds) row.remove();
        buy.disabled = false;
      });
      const goods = prizesOf(product).map(({ item, count }) => t(`prize.${item}`, { count }));
      const label = [...(removesAds ? [t("shop.no_ads")] : []), ...goods].join(", ");
      buy.ariaLabel = `${label}, ${price}`;
      const pile = PILES[Math.floor((index * PILES.length) / products.length)];
      const picture = sprite(removesAds || goods.length > 1 ? "gift" : pile, "prize");
      const row = el("div", { class: "row" }, picture, el("span", {}, label), buy);
      return row;
    });
    fill(element, ...rows);
  });
  return element;
}
