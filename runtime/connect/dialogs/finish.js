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
  const left = app.pack.manifest.levels - level.number;
  const length = Math.min(levels, done + left);
  const steps = Array.from({ length }, (_, i) => el("i", { class: i < done && "done" }));
  const pay = el("span", { class: "cost" }, sprite("coin"), `+${coins}`);
  const dialog = app.dialogs.show({
    title: t("level.done", { level: level.number }),
    className: "finish",
    dismissible: false,
    body: [
      hero(done === length ? "trophy" : "star"),
      el("div", { class: "steps", "aria-hidden": "true" }, ...steps),
      el("p", { class: "quiet" }, outlook(t, left, levels - done)),
      coins > 0 && el("div", { class: "row" }, t("level.combo"), pay),
      wordChips(
        app,
        level.words.map(({ text }) => text).sort((a, b) => a.length - b.length),
      ),
    ],
    actions: [{ label: t(left ? "level.next" : "level.finish"), value: "next" }],
  });
  confetti();
  purse.collect(coins, [centreOf(pay)]);
  return dialog.closed;
}

/**
 * @param {import("../../shell/text.js").Translate} t
 * @param {number} left The levels still to play in the pack.
 * @param {number} leftInView Those with this background, were the pack long enough.
 */
function outlook(t, left, leftInView) {
  if (left === 0) return t("level.last");
  if (left <= leftInView) return t("level.left", { count: left });
  return leftInView ? t("level.to_go", { count: leftInView }) : t("level.scenery");
}
