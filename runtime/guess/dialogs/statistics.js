import { el, fill } from "../../shell/dom.js";
import { drawOnChange } from "../game.js";

/** @typedef {import("../game.js").Game} Game */

/** @param {Game} game */
export function statistics({ app, player, t }) {
  const { played, streak, bestStreak, winsByRows } = player.totals;
  const won = winsByRows.reduce((sum, count) => sum + count, 0);
  const figures = figureList([
    [t("guess.statistics.played"), played.toLocaleString(app.locale)],
    [
      t("guess.statistics.won"),
      (won / played || 0).toLocaleString(app.locale, { style: "percent" }),
    ],
    [t("guess.statistics.streak"), streak.toLocaleString(app.locale)],
    [t("guess.statistics.best"), bestStreak.toLocaleString(app.locale)],
  ]);
  const most = Math.max(1, ...winsByRows);
  const bars = winsByRows.map((count, index) =>
    el(
      "div",
      { role: "img", "aria-label": t("guess.statistics.bar", { row: index + 1, count }) },
      el("span", {}, String(index + 1)),
      el("b", { class: count ? "some" : "", style: { "--share": count / most } }, String(count)),
    ),
  );
  return el(
    "div",
    { class: "guess-statistics" },
    figures,
    el("h3", { class: "guess-heading" }, t("guess.statistics.rows")),
    el("div", { class: "guess-bars" }, ...bars),
  );
}

/** @param {[label: string, value: string | Node][]} figures */
export function figureList(figures) {
  const items = figures.map(([label, value]) =>
    el("div", {}, el("dt", {}, label), el("dd", {}, value)),
  );
  return el("dl", { class: "guess-figures" }, ...items);
}

/** @param {Game} game */
export function showStatistics(game) {
  const body = el("div");
  const dialog = game.app.dialogs.show({ title: game.t("guess.statistics"), body });
  drawOnChange(game, dialog, () => fill(body, statistics(game)));
}
