import { el } from "../../shell/dom.js";
import { confetti } from "../../shell/motion.js";
import { sprite } from "../../shell/sprites.js";
import { SETTINGS } from "../settings.js";
import { centreOf } from "../view/effects.js";
import { hero } from "./parts.js";
import { wordChips } from "./words.js";

/**
 * Celebrates a level's end, and settles when the player moves on.
 * @param {import("../view/bar.js").Wallet} wallet
 * @param {import("../rules/level.js").Level} level
 * @param {number} coins
 */
export function showFinish({ app, purse }, level, coins) {
  const { t } = app;
  const { levels } = SETTINGS.backgrounds;
  const done = ((level.number - 1) % levels) + 1;
  const steps = Array.from({ length: levels }, (_, i) => el("i", { class: i < done && "done" }));
  const scenery = done === levels ? t("level.scenery") : t("level.to_go", { count: levels - done });
  const pay = el("span", { class: "cost" }, sprite("coin"), `+${coins}`);
  const dialog = app.dialogs.show({
    title: t("level.done", { level: level.number }),
    className: "finish",
    dismissible: false,
    body: [
      hero(done === levels ? "trophy" : "star"),
      el("div", { class: "steps", "aria-hidden": "true" }, ...steps),
      el("p", { class: "quiet" }, scenery),
      coins > 0 && el("div", { class: "row" }, t("level.combo"), pay),
      wordChips(
        app,
        level.words.map(({ text }) => text).sort((a, b) => a.length - b.length),
      ),
    ],
    actions: [{ label: t("level.next"), value: "next" }],
  });
  confetti();
  purse.collect(coins, [centreOf(pay)]);
  return dialog.closed;
}
