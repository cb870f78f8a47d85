/** The controls round the board. */

import { button, iconButton } from "../shell/controls.js";
import { el, fill } from "../shell/dom.js";
import { sprite } from "../shell/sprites.js";
import { showChallenges } from "./dialogs/challenges.js";
import { showRanking } from "./dialogs/ranking.js";
import { showStatistics } from "./dialogs/statistics.js";
import { clockText, dateText, difficultyText, nextText, today } from "./game.js";
import { hintsLeft, isUnderWay, millisecondsLeft } from "./rules/round.js";

/**
 * @typedef {import("./rules/round.js").Round} Round
 * @typedef {import("./table.js").Mode} Mode
 * @typedef {"settings" | "difficulty" | "hint" | "wordList" | "giveUp" | "result" | "next"} Action
 * @typedef {Record<Action, () => unknown> & {mode: (mode: Mode) => unknown}} Actions
 */

const URGENT_MS = 10_000;

export class Toolbar {
  #game;
  #parts;

  /**
   * @param {import("./game.js").Game} game
   * @param {Actions} on
   */
  constructor(game, on) {
    const { app, t, player } = game;
    const tab = (/** @type {Mode} */ mode) =>
      el("button", { type: "button", onclick: () => on.mode(mode) }, t(`guess.mode.${mode}`));
    const hint = iconButton("hint_random", "", on.hint);
    const parts = {
      points: el("span"),
      daily: tab("daily"),
      free: tab("free"),
      difficulty: el("button", { type: "button", class: "guess-chip", onclick: on.difficulty }),
      clock: el("span", { class: "guess-chip guess-clock", role: "timer" }),
      wordList: iconButton("icon_dictionary", t("guess.list"), on.wordList),
      giveUp: button(t("guess.give_up"), on.giveUp, "plain"),
      hint,
      hintCount: hint.appendChild(el("span", { class: "guess-badge" })),
      result: button(t("guess.result"), on.result, "secondary"),
      next: button("", on.next),
    };
    hint.classList.add("guess-hint");
    this.#game = game;
    this.#parts = parts;
    this.header = el(
      "header",
      { class: "bar" },
      iconButton("icon_back", t("home"), () => app.go("title")),
      el("span", { class: "guess-chip guess-points", role: "img" }, sprite("star"), parts.points),
      iconButton("icon_calendar", t("guess.challenges"), () => showChallenges(game)),
      iconButton("icon_statistics", t("guess.statistics"), () => showStatistics(game)),
      player.scoreboard && iconButton("icon_trophy", t("guess.ranking"), () => showRanking(game)),
      iconButton("icon_settings", t("settings.title"), on.settings),
    );
    this.modes = el("nav", { class: "guess-modes" }, parts.daily, parts.free);
    const { difficulty, clock, wordList, giveUp, result, next } = parts;
    const tools = [difficulty, clock, giveUp, wordList, hint, result, next];
    this.tools = el("div", { class: "guess-tools" }, ...tools);
  }

  drawPoints() {
    const { app, player, t } = this.#game;
    const count = player.totals.points;
    const notation = count < 10_000 ? "standard" : "compact";
    fill(this.#parts.points, count.toLocaleString(app.locale, { notation }));
    this.#parts.points.parentElement?.setAttribute("aria-label", t("guess.points", { count }));
  }

  /** @param {import("./session.js").Session} session */
  draw(session) {
    const { round } = session;
    const { settings, t } = this.#game;
    const { daily, free, difficulty, wordList, giveUp, hint, hintCount, result, next } =
      this.#parts;
    const rules = settings.difficulties[round.difficulty];
    const isOver = Boolean(round.outcome);
    const date = dateText(this.#game, round.date ?? today());
    fill(daily, t("guess.mode.daily"), " ", el("small", {}, date));
    daily.setAttribute("aria-pressed", String(round.date !== null));
    daily.classList.toggle("waiting", round.date === null && session.isDailyOpen);
    free.setAttribute("aria-pressed", String(round.date === null));
    fill(difficulty, difficultyText(this.#game, round.difficulty));
    difficulty.hidden = isOver;
    wordList.hidden = isOver || !rules.wordList;
    giveUp.hidden = isOver;
    giveUp.disabled = !isUnderWay(settings, round);
    hint.hidden = isOver || !rules.hints;
    const count = hintsLeft(settings, round);
    hint.setAttribute("aria-label", t("guess.hint.left", { count }));
    hint.setAttribute("aria-disabled", String(count === 0));
    fill(hintCount, String(count));
    result.hidden = next.hidden = !isOver;
    fill(next, nextText(this.#game, session));
    this.drawClock(round);
  }

  /** @param {Round} round */
  drawClock(round) {
    const { clock } = this.#parts;
    const left = millisecondsLeft(this.#game.settings, round);
    clock.hidden = left === null || Boolean(round.outcome);
    if (left === null || clock.textContent === clockText(left)) return;
    clock.classList.toggle("urgent", left <= URGENT_MS);
    fill(clock, sprite("icon_clock"), clockText(left));
  }
}
