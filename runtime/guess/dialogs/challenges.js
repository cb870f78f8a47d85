import { el } from "../../shell/dom.js";
import { sprite } from "../../shell/sprites.js";
import { dateText, today } from "../game.js";

/** @param {import("../game.js").Game} game */
export function challengeList({ player, t }) {
  const items = player
    .challenges(today())
    .map(({ kind, count = 0, isDone }) =>
      el(
        "li",
        { class: isDone ? "row done" : "row" },
        el("span", {}, t(`guess.challenge.${kind}`, { count })),
        isDone && el("span", { class: "unseen" }, t("guess.challenge.done")),
        sprite("star"),
      ),
    );
  return el("ul", { class: "guess-challenges" }, ...items);
}

/** @param {import("../game.js").Game} game */
export function showChallenges(game) {
  const { app, t } = game;
  app.dialogs.show({
    title: t("guess.challenges"),
    body: [
      el("h3", { class: "guess-heading" }, dateText(game, today(), { dateStyle: "full" })),
      challengeList(game),
      el("p", { class: "guess-note" }, t("guess.challenges.note")),
    ],
  });
}
