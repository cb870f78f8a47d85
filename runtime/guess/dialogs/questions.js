/** What the game asks before a round is left or ended. */

import { millisecondsLeft } from "../rules/round.js";

/**
 * @typedef {import("../game.js").Game} Game
 * @typedef {import("../rules/round.js").Round} Round
 */

/**
 * @param {Game} game
 * @param {Round} round
 */
export function askToLeave({ app, settings, t }, round) {
  const isTimed = millisecondsLeft(settings, round) !== null;
  return app.dialogs.confirm({
    title: t("guess.leave.title"),
    body: t(isTimed ? "guess.leave.timed" : "guess.leave.kept"),
    yes: t("guess.leave.yes"),
    no: t("guess.leave.no"),
  });
}

/** @param {Game} game */
export function askToGiveUp({ app, t }) {
  return app.dialogs.confirm({
    title: t("guess.give_up.title"),
    body: t("guess.give_up.body"),
    yes: t("guess.give_up"),
    no: t("guess.leave.no"),
  });
}

/**
 * @param {Game} game
 * @param {Round} round
 */
export async function askToStartAfresh({ app, t }, round) {
  const dialog = app.dialogs.show({
    title: t("guess.resume.title"),
    body: [t("guess.resume.body"), round.date && t("guess.resume.daily")],
    actions: [
      { label: t("guess.resume.continue"), value: "continue" },
      { label: t("guess.resume.afresh"), value: "afresh", kind: "plain" },
    ],
  });
  return (await dialog.closed) === "afresh";
}
