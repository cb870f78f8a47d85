/** The dialogs about words: meanings and bonus words. */

import { el } from "../../shell/dom.js";
import { meaningOf } from "../../shell/meanings.js";
import { sprite } from "../../shell/sprites.js";
import { ECONOMY } from "../economy.js";
import { meter } from "../view/meter.js";

/** @typedef {import("../../shell/app.js").App} App */
/** @typedef {import("../../shell/pack.js").Pack} Pack */

/**
 * @param {App} app
 * @param {Pack} pack
 * @param {string[]} words Two, for a tile where words cross.
 */
export function showMeanings(app, pack, words) {
  const body = words.flatMap((word) => [
    el("h3", { lang: app.pack.language }, word),
    meaningOf(app, word, pack),
  ]);
  app.sound.play("tap");
  return app.dialogs.show({ title: app.t("meaning.title"), body, className: "dictionary" });
}

/**
 * Words as buttons that open their meanings.
 * @param {App} app
 * @param {Pack} pack
 * @param {string[]} words
 * @param {Set<string>} [theme] Those to mark.
 */
export function wordChips(app, pack, words, theme) {
  const chips = words.map((word) =>
    el(
      "button",
      { class: theme?.has(word) && "theme", onclick: () => showMeanings(app, pack, [word]) },
      word,
    ),
  );
  return el("div", { class: "chips", lang: app.pack.language }, ...chips);
}

/**
 * @param {App} app
 * @param {Pack} pack
 * @param {string[]} words Those of this level.
 * @param {number} count Found since the last reward.
 */
export function showBonusWords(app, pack, words, count) {
  const { t } = app;
  const [goal, coins] = [ECONOMY.every.bonus_words, ECONOMY.rewards.bonus];
  app.dialogs.show({
    title: t("tool.bonus"),
    body: [
      t("bonus.about", { goal, coins }),
      el(
        "div",
        { class: "row" },
        meter(t("tool.bonus"), count, goal),
        `${count} / ${goal}`,
        sprite("coins_small", "prize"),
      ),
      words.length ? wordChips(app, pack, words) : el("p", { class: "quiet" }, t("bonus.none")),
    ],
  });
}
