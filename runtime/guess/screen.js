/** The game's one screen: turns keys and taps into moves, and shows what came of them. */

import { setBackdrop } from "../shell/backdrop.js";
import { dayNumber } from "../shell/dates.js";
import { el, fill, isGameKey } from "../shell/dom.js";
import { keepMeanings } from "../shell/meanings.js";
import { announce, toast } from "../shell/messages.js";
import { confetti } from "../shell/motion.js";
import { ignoreSecondTap } from "../shell/taps.js";
import { Board } from "./board.js";
import { challengeList } from "./dialogs/challenges.js";
import { showHelp } from "./dialogs/help.js";
import { askToGiveUp, askToLeave, askToStartAfresh } from "./dialogs/questions.js";
import { showResult } from "./dialogs/result.js";
import { chooseDifficulty, showGameSettings } from "./dialogs/settings.js";
import { statistics } from "./dialogs/statistics.js";
import { pickFromWordList } from "./dialogs/word-list.js";
import { today } from "./game.js";
import { Keyboard } from "./keyboard.js";
import { wrapped } from "./rules/answers.js";
import {
  giveUp,
  hintsLeft,
  millisecondsLeft,
  startClock,
  submit,
  takeHint,
  type,
} from "./rules/round.js";
import { Session } from "./session.js";
import { Toolbar } from "./toolbar.js";

const TICK_MS = 250;
const WARNING_MS = 10_000;
const BACKGROUNDS = Array.from({ length: 10 }, (_, index) => `art/backgrounds/${index}.svg`);

export class GuessScreen {
  #game;
  #signal;
  #session;
  #board;
  #keyboard;
  #toolbar;
  #cards = [el("aside", { class: "guess-card" }), el("aside", { class: "guess-card" })];
  #notice = el("p", { class: "guess-notice", role: "status" });
  #date = today();
  /** True from a round's last move until its result is up. */
  #isEnding = false;

  /**
   * @param {import("./game.js").Game} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    this.#game = game;
    this.#signal = signal;
    this.#session = new Session(game, () => this.#followOtherTab(), signal);
    this.#board = new Board(game);
    this.#keyboard = new Keyboard(game, (key) => this.#press(key));
    this.#toolbar = new Toolbar(game, {
      mode: (mode) => this.#switchMode(mode),
      settings: () => showGameSettings(game, (choice) => this.#applyChoice(choice)),
      difficulty: async () => (await chooseDifficulty(game)) && this.#applyChoice("difficulty"),
      hint: () => this.#hint(),
      wordList: () => this.#pickWord(),
      giveUp: () => this.#offerToGiveUp(),
      result: () => this.#showResult(),
      next: () => this.#next(),
    });
    const { header, modes, tools } = this.#toolbar;
    const stage = el("div", { class: "guess-stage" }, this.#board.element, this.#notice);
    const heading = el("h1", { class: "unseen" }, game.t("title.guess"));
    const parts = [heading, header, modes, stage, tools, this.#keyboard.element, ...this.#cards];
    this.element = el("div", { class: "guess" }, ...parts);
  }

  shown() {
    const { player, options } = this.#game;
    const signal = this.#signal;
    addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    addEventListener("online", () => player.sync(), { signal });
    // The player may be back from another device.
    const syncIfSeen = () => document.hidden || player.sync();
    document.addEventListener("visibilitychange", syncIfSeen, { signal });
    player.addEventListener("change", () => this.#isEnding || this.#followPlayer(), { signal });
    options.watch(() => this.#keyboard.layOut(), signal);
    const timer = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    this.#drawPlayer();
    this.#begin();
    if (options.current.helpSeen) return;
    options.set({ helpSeen: true });
    showHelp(this.#game);
  }

  async mayLeave() {
    return !this.#session.isUnderWay || askToLeave(this.#game, this.#round);
  }

  get #round() {
    return this.#session.round;
  }

  /** Shows the round that the session has just taken up. */
  async #begin() {
    const [{ app, player }, session] = [this.#game, this.#session];
    setBackdrop(wrapped(BACKGROUNDS, dayNumber(today())));
    keepMeanings(app.pack, [this.#round.answer]);
    session.followScoreboard();
    player.sync();
    this.#draw();
    this.#board.element.focus();
    this.#tick();
    const { id } = this.#round;
    const afresh = session.isFromElsewhere && (await askToStartAfresh(this.#game, this.#round));
    session.join();
    if (afresh) await this.#giveUp(id);
  }

  #draw() {
    this.#board.draw(this.#round);
    this.#keyboard.draw(this.#round);
    this.#toolbar.draw(this.#session);
    this.#notice.hidden = this.#round.outcome !== "elsewhere";
    this.#notice.textContent = this.#notice.hidden ? "" : this.#game.t("guess.elsewhere");
  }

  #followPlayer() {
    this.#drawPlayer();
    if (this.#session.followScoreboard()) this.#draw();
    else this.#toolbar.draw(this.#session);
  }

  #drawPlayer() {
    const { t } = this.#game;
    this.#toolbar.drawPoints();
    fill(this.#cards[0], el("h2", {}, t("guess.challenges")), challengeList(this.#game));
    fill(this.#cards[1], el("h2", {}, t("guess.statistics")), statistics(this.#game));
  }

  #tick() {
    const { settings, t } = this.#game;
    const before = this.#round;
    if (this.#session.endExpiredRounds()) toast(t("guess.expired"));
    this.#session.tick();
    if (this.#round.outcome && !before.outcome) return this.#end();
    this.#toolbar.drawClock(this.#round);
    const [was, is] = [before, this.#round].map((r) => millisecondsLeft(settings, r) ?? Infinity);
    if (was > WARNING_MS && is <= WARNING_MS)
      announce(t("guess.hurry", { count: WARNING_MS / 1000 }));
    if (this.#date !== today() && !this.#isEnding) this.#changeDate();
  }

  #changeDate() {
    this.#date = today();
    this.#drawPlayer();
    const { isUnderWay, isDailyOpen, mode } = this.#session;
    if (isDailyOpen) toast(this.#game.t("guess.new_day"));
    if (isUnderWay || (mode === "free" && !isDailyOpen)) return this.#draw();
    this.#session.open("daily");
    this.#begin();
  }

  #followOtherTab() {
    this.#session.join();
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (!isGameKey(event) || event.isComposing) return;
    const isOnButton = event.target instanceof HTMLButtonElement;
    if (event.key === "Enter" && (isOnButton || event.repeat)) return;
    const key = ["Enter", "Backspace"].includes(event.key)
      ? event.key
      : this.#game.app.pack.capital(event.key);
    if (!key) return;
    event.preventDefault();
    this.#board.element.focus(); // so that Enter sends the row, and presses no button
    this.#press(key);
  }

  /** @param {string} key */
  #press(key) {
    const wasOver = this.#round.outcome;
    this.#tick();
    if (this.#isEnding || (this.#round.outcome && !wasOver)) return;
    if (key === "Enter") return this.#round.outcome ? this.#next() : this.#submit();
    const before = this.#round.typed;
    const { pack } = this.#game.app;
    this.#session.move((round) =>
      type(
        round,
        key === "Backspace" ? round.typed.slice(0, -1) : pack.joined(round.typed + key),
        Date.now(),
      ),
    );
    this.#draw();
    const { typed, guesses } = this.#round;
    if (typed !== before) this.#game.app.sound.play("tap");
    if (typed.length > before.length) this.#board.pulse(guesses.length, typed.length - 1);
  }

  async #submit() {
    const { app, settings, t, words } = this.#game;
    const row = this.#round.guesses.length;
    const isWord = (/** @type {string} */ word) => words.ids.has(word);
    const { round, refusal } = submit(settings, this.#round, isWord);
    this.#isEnding = Boolean(round.outcome);
    this.#session.move((latest) => submit(settings, startClock(latest, Date.now()), isWord).round);
    this.#board.draw(this.#round);
    if (refusal) {
      app.sound.play("wrong");
      this.#board.shake(row);
      return toast(t(`guess.refused.${refusal.reason}`, refusal.values));
    }
    announce(this.#board.describe(this.#round, row));
    await this.#board.flip(row);
    if (round.outcome) await this.#end();
    else if (!this.#isEnding) this.#draw();
  }

  async #end() {
    const [{ app }, { id, outcome, guesses }] = [this.#game, this.#round];
    this.#isEnding = true;
    this.#keyboard.draw(this.#round);
    app.sound.play(outcome === "won" ? "win" : "lose");
    if (outcome === "won") await this.#board.cheer(guesses.length - 1);
    this.#isEnding = false;
    if (this.#signal.aborted) return;
    this.#draw();
    this.#drawPlayer();
    if (id !== this.#round.id || !outcome) return;
    app.dialogs.closeAll();
    this.#showResult(outcome !== "givenUp");
    if (outcome === "won") confetti();
  }

  async #showResult(isUnasked = false) {
    if (await showResult(this.#game, this.#session, isUnasked)) this.#next();
  }

  #next() {
    ignoreSecondTap(); // the hint and Give up come to lie where this button was
    this.#session.next();
    if (!this.#session.isFromElsewhere) this.#session.join();
    if (!this.#game.app.applyUpdate()) this.#begin();
  }

  /** @param {import("./table.js").Mode} mode */
  async #switchMode(mode) {
    if (this.#isEnding || mode === this.#session.mode || !(await this.mayLeave())) return;
    this.#session.open(mode);
    this.#begin();
  }

  /** @param {"difficulty" | "keyboard"} choice */
  #applyChoice(choice) {
    const { options, t } = this.#game;
    if (choice === "keyboard") return this.#keyboard.layOut();
    if (!this.#round.outcome) this.#session.open();
    this.#draw();
    if (this.#round.difficulty !== options.current.difficulty) toast(t("guess.difficulty.later"));
  }

  #hint() {
    const { app, settings, t } = this.#game;
    if (this.#isEnding) return;
    ignoreSecondTap();
    const taken = this.#round.hints.length;
    this.#session.move((round) => takeHint(settings, round));
    const { hints, answer, guesses } = this.#round;
    this.#draw();
    this.#board.element.focus();
    if (hints.length === taken) {
      return toast(t(hintsLeft(settings, this.#round) ? "guess.hint.needless" : "guess.hint.none"));
    }
    app.sound.play("hint");
    this.#board.pulse(guesses.length, hints[taken]);
    toast(t("guess.hint.is", { letter: answer[hints[taken]], place: hints[taken] + 1 }));
  }

  async #pickWord() {
    const word = await pickFromWordList(this.#game, this.#round);
    if (!word) return;
    this.#session.move((round) => type(round, word, Date.now()));
    this.#draw();
    this.#board.element.focus();
  }

  async #offerToGiveUp() {
    const { id } = this.#round;
    if (await askToGiveUp(this.#game)) await this.#giveUp(id);
  }

  /** @param {string} id The round that was asked about, which may be over by now. */
  async #giveUp(id) {
    if (this.#round.id !== id || this.#round.outcome) return;
    this.#session.move(giveUp);
    await this.#end();
  }
}
