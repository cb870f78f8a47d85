import { host } from "../../host.js";
import { button } from "../../shell/controls.js";
import { el, fill } from "../../shell/dom.js";
import { meaningOf } from "../../shell/meanings.js";
import { toast } from "../../shell/messages.js";
import { sprite } from "../../shell/sprites.js";
import { tileRow } from "../board.js";
import { clockText, dateText, drawOnChange, nextText, today } from "../game.js";
import { millisecondsToMidnight } from "../rules/answers.js";
import { award } from "../rules/scoring.js";
import { gridOf } from "../rules/share.js";
import { reportLink } from "./settings.js";
import { figureList } from "./statistics.js";

/**
 * @typedef {import("../game.js").Game} Game
 * @typedef {import("../rules/round.js").Round} Round
 */

/**
 * Says, once it has closed, whether the player wants another word.
 * @param {Game} game
 * @param {import("../session.js").Session} session
 * @param {boolean} isUnasked Whether the end of the round opens it.
 */
export async function showResult(game, session, isUnasked) {
  const { app, t } = game;
  const { round } = session;
  const isOwn = round.outcome !== "elsewhere";
  const won = round.outcome === "won";
  const score = el("div", { class: "guess-score" });
  const next = el("span");
  const countdown = el("p", { class: "guess-note", role: "timer" });
  const summary = t(`guess.result.${round.outcome}`, { count: round.guesses.length });
  const dialog = app.dialogs.show({
    title: isOwn ? t(won ? "guess.result.win" : "guess.result.loss") : t("guess.result"),
    className: "guess-result",
    isUnasked,
    body: [
      summary,
      tileRow(round.answer, () => (won ? "green" : "typed")),
      score,
      meaningOf(app, round.answer),
      countdown,
      reportLink(game, round.answer),
    ],
    actions: [{ label: next, value: "next" }],
  });
  dialog.element.setAttribute("aria-description", `${summary} ${round.answer}`);
  const label = [sprite("icon_share"), t("guess.share")];
  const sharing = button(label, () => share(game, round), "secondary");
  if (isOwn) dialog.element.querySelector("footer")?.prepend(sharing);
  drawOnChange(game, dialog, () => fill(score, ...scoreOf(game, round)));
  // The player may be about to press Enter, and must not skip the answer by it.
  if (["outOfTime", "outOfRows"].includes(round.outcome ?? ""))
    dialog.element.querySelector("h2")?.focus();
  const count = () => {
    const time = clockText(millisecondsToMidnight(new Date()));
    fill(countdown, t("guess.result.tomorrow", { time }));
    countdown.hidden = round.date !== today();
    const way = nextText(game, session); // it changes at midnight
    if (next.textContent !== way) fill(next, way);
  };
  count();
  const timer = setInterval(count, 1000);
  const choice = await dialog.closed;
  clearInterval(timer);
  return choice === "next";
}

/**
 * The round's points, as the scoreboard gave them once it has answered.
 * @param {Game} game
 * @param {Round} round
 */
function scoreOf({ app, player, settings, t }, round) {
  const challenges = player.challenges(today());
  const stars = challenges.filter(({ isDone }) => isDone).length;
  const scored = player.scored(round.id);
  const { points, reason } = award(settings, round, scored);
  const count = reason === "quick" ? settings.minimumSeconds : (scored?.points ?? round.points);
  return [
    figureList([
      [t("guess.result.points"), `+${points.toLocaleString(app.locale)}`],
      [t("guess.statistics.streak"), player.totals.streak.toLocaleString(app.locale)],
      [t("guess.result.challenges"), `${stars}/${challenges.length}`],
    ]),
    reason && el("p", { class: "guess-note" }, t(`guess.result.${reason}`, { count })),
  ];
}

/**
 * Through a phone's share sheet, or else the clipboard, or else as text to copy by hand.
 * @param {Game} game
 * @param {Round} round
 */
async function share(game, round) {
  const { app, settings, t } = game;
  const heading = [
    t("title.guess"),
    app.pack.manifest.name,
    round.date && dateText(game, round.date, { dateStyle: "medium" }),
    t(`guess.difficulty.${round.difficulty}`),
    `${round.outcome === "won" ? round.guesses.length : "X"}/${settings.rows}`,
  ];
  const grid = gridOf(round, app.preferences.current.contrast);
  const text = `${heading.filter(Boolean).join(" · ")}\n\n${grid}`;
  try {
    if (host.share) return await host.share(text);
    if ("share" in navigator && matchMedia("(pointer: coarse)").matches) {
      return await navigator.share({ text });
    }
    await navigator.clipboard.writeText(text);
    toast(t("guess.share.copied"));
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    const attributes = { readonly: true, rows: settings.rows + 3, "aria-label": t("guess.share") };
    const field = el("textarea", { ...attributes, class: "guess-field" }, text);
    app.dialogs.show({ title: t("guess.share"), body: [t("guess.share.by_hand"), field] });
    field.select();
  }
}
