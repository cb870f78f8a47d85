import { button } from "../../shell/controls.js";
import { el } from "../../shell/dom.js";
import { sprite } from "../../shell/sprites.js";
import { ECONOMY } from "../economy.js";
import { listed } from "../offers.js";
import { boosterFacts } from "../rules/boosters.js";
import { severalTiles } from "../rules/hints.js";
import { HINTS, levelIn } from "../rules/save.js";
import { SETTINGS } from "../settings.js";
import { BOOSTER_SPRITES } from "../view/board.js";

/** @typedef {import("../../shell/app.js").App} App */

/**
 * @param {string} picture
 * @param {string} text
 */
const explained = (picture, text) =>
  el("div", { class: "row explained" }, sprite(picture, "prize"), text);

/** @param {App} app */
export function waysToEarn({ isForChildren, t }) {
  const { every, rewards } = ECONOMY;
  const combo = Math.max(...rewards.combo);
  const bonus = { goal: every.bonus_words, coins: rewards.bonus };
  return [
    combo > 0 && explained("flame", t("help.combo", { coins: combo })),
    bonus.coins > 0 && explained("star", t("bonus.about", bonus)),
    !isForChildren && explained("wheel_icon", t("help.wheel", { hours: every.wheel_hours })),
    !isForChildren && rewards.chapter > 0 && explained("trophy", t("help.chapter")),
  ];
}

/** @param {import("../view/bar.js").Wallet} wallet */
export function helpButton({ app, progress }) {
  const show = () => showHelp(app, levelIn(progress.save, app.pack.language));
  return button(app.t("help.title"), show, "plain");
}

/**
 * @param {App} app
 * @param {number} level
 */
function showHelp(app, level) {
  const { dialogs, t } = app;
  const { boosters } = SETTINGS;
  const values = { count: severalTiles(level), coins: ECONOMY.rewards.rocket_tile };
  const body = [
    t("help.play"),
    listed(app, "event").length > 0 && explained("star", t("lesson.theme")),
    el("h3", {}, t("help.hints")),
    el("p", { class: "quiet" }, t("help.prices")),
    ...HINTS.map((hint) => explained(`hint_${hint}`, t(`about.${hint}`, values))),
    el("h3", {}, t("help.coins")),
    ...waysToEarn(app),
    el("h3", {}, t("help.boosters")),
    ...[...new Set(boosters.order)].map((kind) =>
      explained(BOOSTER_SPRITES[kind], t(`lesson.${kind}`, boosterFacts(kind))),
    ),
    el("p", { class: "quiet" }, t("help.keys")),
  ];
  dialogs.show({ title: t("help.title"), body, className: "help" });
}
