/** The dialogs about words: meanings and bonus words. */

import { el } from "../../shell/dom.js";
import { meaningOf } from "../../shell/meanings.js";
import { sprite } from "../../shell/sprites.js";
import { SETTINGS } from "../settings.js";

/** @typedef {import("../../shell/app.js").App} App */

/**
 * @param {App} app
 * @param {string[]} words Two, for a tile where words cross.
 */
export function showMeanings(app, words) {
  const body = words.flatMap((word) => [
    el("h3", { lang: app.pack.language }, word),
    meaningOf(app, word),
  ]);
  app.sound.play("tap");
  return app.dialogs.show({ title: app.t("meaning.title"), body, className: "dictionary" });
}

/**
 * Words as buttons that open their meanings.
 * @param {App} app
 * @param {string[]} words
 */
export function wordChips(app, words) {
  const chips = words.map((word) =>
    el("button", { onclick: () => showMeanings(app, [word]) }, word),
  );
  return el("div", { class: "chips", lang: app.pack.language }, ...chips);
}

/**
 * @param {App} app
 * @param {string[]} words Those of this level.
 * @param {number} count Found since the last reward.
 */
export function showBonusWords(app, words, count) {
  const { t } = app;
  const { words: goal, coins } = SETTINGS.bonus;
  const meter = el(
    "div",
    {
      class: "meter",
      role: "progressbar",
      "aria-label": t("tool.bonus"),
      "aria-valuenow": count,
      "aria-valuemax": goal,
    },
    count > 0 && el("i", { style: { width: `${(100 * count) / goal}%` } }),
  );
  app.dialogs.show({
    title: t("tool.bonus"),
    body: [
      t("bonus.about", { goal, coins }),
      el("div", { class: "row" }, meter, `${count} / ${goal}`, sprite("coins_small", "prize")),
      words.length ? wordChips(app, words) : el("p", { class: "quiet" }, t("bonus.none")),
    ],
  });
}
