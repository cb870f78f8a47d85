import { button } from "../../shell/controls.js";
import { el } from "../../shell/dom.js";
import { sprite } from "../../shell/sprites.js";
import { ECONOMY } from "../economy.js";
import { SETTINGS } from "../settings.js";
import { hero, videoButton } from "./parts.js";
import { showShop } from "./shop.js";

/**
 * Asks what to do about a bomb that has no moves left.
 * @param {import("../view/bar.js").Wallet} wallet
 * @param {(move: import("../rules/moves.js").Move) => void} choose
 */
export function showBomb(wallet, choose) {
  const { dialogs, t } = wallet.app;
  const moves = SETTINGS.boosters.bomb.extraMoves;
  const price = ECONOMY.prices.bomb_moves;
  const decide = (/** @type {import("../rules/moves.js").Move} */ move) => {
    dialog.close();
    choose(move);
  };
  const cost = el("span", { class: "cost" }, sprite("coin"), String(price));
  const buy = button([t("bomb.buy", { moves }), cost], () => decide({ type: "buyMoves", price }));
  buy.ariaLabel = `${t("bomb.buy", { moves })}, ${t("prize.coins", { count: price })}`;
  const reason = el("p", { class: "quiet" });
  const more = button(t("shop.title"), () => showShop(wallet), "gold");
  const render = () => {
    const { coins } = wallet.progress.save;
    buy.disabled = coins < price;
    reason.hidden = more.hidden = !buy.disabled;
    reason.textContent = t("bomb.short", { price, coins });
  };
  render();
  const dialog = dialogs.show({
    title: t("bomb.title"),
    dismissible: false,
    isUnasked: true,
    body: [
      hero("bomb"),
      t("bomb.body"),
      buy,
      reason,
      more,
      videoButton(wallet, t("video.moves", { moves }), () =>
        decide({ type: "buyMoves", price: 0 }),
      ),
      button(t("bomb.give_up"), () => decide({ type: "explode" }), "plain"),
    ],
  });
  const watching = new AbortController();
  wallet.progress.watch(render, watching.signal);
  dialog.closed.then(() => watching.abort());
  return dialog;
}
