/** One level on the screen: passes the player's moves to the rules, saves them and shows them. */

import { button } from "../shell/controls.js";
import { announce } from "../shell/messages.js";
import { ignoreSecondTap } from "../shell/taps.js";
import { lessonAdvice } from "./advice.js";
import { showBomb } from "./dialogs/bomb.js";
import { chapterEndedBy, showChapterCard } from "./dialogs/chapter.js";
import { showFinish } from "./dialogs/finish.js";
import { showBonusWords, showMeanings } from "./dialogs/words.js";
import { ECONOMY } from "./economy.js";
import { openCells, solvedWords } from "./rules/board.js";
import { isBombOut } from "./rules/boosters.js";
import { paymentFor } from "./rules/hints.js";
import { isIntroduced } from "./rules/lessons.js";
import { shortestLength } from "./rules/level.js";
import { play } from "./rules/moves.js";
import { isDue, savedRound } from "./rules/places.js";
import { isOfBoard, roundOf } from "./rules/round.js";
import { betweenLevels } from "./services.js";
import { SETTINGS } from "./settings.js";
import { holdBack, show } from "./show.js";
import { wheelButton } from "./view/bar.js";
import { Board } from "./view/board.js";
import { Coach } from "./view/coach.js";
import { Dial } from "./view/dial.js";
import { centreOf } from "./view/effects.js";
import { Pill } from "./view/pill.js";
import { Tools } from "./view/tools.js";
import { Ufo } from "./view/ufo.js";

// Time enough for an advert to cover the screen.
const ADVERT_START_MS = 3000;

export class Game {
  #words;
  #tracker;
  #signal;
  #over = false;
  #choosing = false;
  #idle = false;
  #idleTimer = 0;
  /** @type {import("../shell/dialogs.js").Dialog | null} */
  #bombDialog = null;
  /** Where the UFO was when it was tapped. */
  ufoPlace = { x: 0, y: 0 };

  /**
   * @param {import("./view/bar.js").Wallet} wallet
   * @param {import("./course.js").Course} course
   * @param {import("./rules/level.js").Level} level
   * @param {import("../shell/formats.js").Words} words
   * @param {import("./tracker.js").Tracker} tracker
   * @param {AbortSignal} signal
   */
  constructor(wallet, course, level, words, tracker, signal) {
    const { app } = wallet;
    this.app = app;
    this.wallet = wallet;
    this.level = level;
    this.#words = words;
    this.course = course;
    this.#tracker = tracker;
    this.#signal = signal;
    this.round = roundOf(wallet.progress.save, this.#table());
    const shortest = shortestLength(level);
    /** Says so when the board has none of the shortest words, which players try first. */
    this.lengthNote =
      shortest > SETTINGS.shortestWord && app.t("level.shortest", { count: shortest });
    this.board = new Board(app, level, this.round, (cell) => this.#tapTile(cell));
    this.board.markTheme(level.words.filter(({ text }) => course.theme.has(text)));
    this.pill = new Pill(() => this.dial.submit());
    /** @type {Dial} */
    this.dial = new Dial(app, level.dial.length, {
      change: (text) => this.pill.spell(text, !this.dial.isDragging),
      submit: (text, isTyped) => this.act({ type: isTyped ? "typed" : "word", text }),
    });
    this.tools = new Tools(app.t, (tool) => this.use(tool));
    // A replay counts no bonus words.
    if (course.place.kind === "replay") this.tools.buttons.bonus.classList.add("unused");
    this.wheel = wheelButton(wallet, signal);
    this.wheel?.addEventListener("click", () => {
      if (this.round.lesson === "wheel") this.act({ type: "endLesson" });
    });
    this.coach = new Coach(app.t);
    const tap = () => {
      if (this.ufo.element.hidden) return;
      ignoreSecondTap();
      this.ufoPlace = centreOf(this.ufo.element);
      this.act({ type: "catchUfo" });
    };
    /** @type {Ufo} */
    this.ufo = new Ufo(app, { tap, leave: () => this.act({ type: "loseUfo" }) }, signal);
  }

  /** Call once the parts are in the page. */
  start() {
    const { level, wallet } = this;
    const signal = this.#signal;
    const letters = [...level.dial].sort().join(", ");
    const values = { level: level.number, count: level.words.length, letters };
    announce(this.app.t(this.course.date ? "daily.start" : "level.start", values));
    if (this.lengthNote) announce(this.lengthNote);
    wallet.progress.watch(() => this.tools.render(wallet.progress.save, this.round), signal);
    wallet.progress.watchOtherTabs(() => this.#followOtherTab(), signal);
    signal.addEventListener("abort", () => clearTimeout(this.#idleTimer));
    this.#restartIdleClock();
    this.#track();
    this.act({ type: "open" });
  }

  /** A phone may close a hidden page without a word, so hiding counts as leaving. */
  #track() {
    const [tracker, signal, { progress }] = [this.#tracker, this.#signal, this.wallet];
    const leave = () => {
      if (!tracker.isTiming || this.#isLeftBehind()) return;
      const { save, round } = play(progress.save, this.#table(tracker.lap()), { type: "open" });
      progress.save = save;
      tracker.ended("level_left", round);
    };
    const follow = () => (document.hidden ? leave() : this.#over || tracker.resume());
    document.addEventListener("visibilitychange", follow, { signal });
    addEventListener("pagehide", leave, { signal });
    signal.addEventListener("abort", leave);
    // Results are counted by the board, so a level that was changed under the player starts anew.
    const saved = savedRound(progress.save, this.#table());
    if (!saved || !isOfBoard(saved, this.level)) tracker.started();
    follow();
  }

  /** @param {import("./rules/moves.js").Move} move */
  async act(move) {
    if (this.#over || this.#signal.aborted) return;
    if (this.#isLeftBehind()) return this.app.reopen();
    const { progress } = this.wallet;
    const { save, round, events } = play(progress.save, this.#table(this.#tracker.lap()), move);
    const finish = events.find((event) => event.type === "finished");
    holdBack(this, events);
    this.round = round;
    this.#over = Boolean(finish);
    if (move.type !== "loseUfo") this.#choosing = false;
    if (events.some(({ type }) => type === "word" || type === "hint")) this.#restartIdleClock();
    progress.save = save;
    for (const event of events) if (event.type === "wrong") this.#tracker.refused(event.text);
    if (finish) this.#tracker.ended("level_finished", round);
    this.#render();
    for (const event of events) if (!this.#signal.aborted) await show(this, event);
    if (this.#signal.aborted) return;
    if (finish) await this.#finish(finish.pays);
    else this.#askAboutBomb();
  }

  /** @param {import("./view/tools.js").Tool} tool */
  use(tool) {
    const { app, round } = this;
    const { save } = this.wallet.progress;
    if (this.#over || !isIntroduced(save, round, tool)) return;
    if (tool !== "shuffle") ignoreSecondTap();
    if (tool === "shuffle") {
      app.sound.play("shuffle");
      this.act({ type: "shuffle" });
      announce([...this.round.dial].join(", "));
    } else if (tool === "bonus") {
      if (round.lesson === "bonus") this.act({ type: "endLesson" });
      const words = round.bonus.flatMap((id) => this.#words.byId.get(id) ?? []);
      showBonusWords(app, this.course.pack, words, save.bonusWords);
    } else if (tool !== "chosen") {
      this.act({ type: "hint", hint: tool });
    } else if (this.#choosing) {
      this.stopChoosing();
    } else {
      const [cell] = openCells(this.level, round).sort((a, b) => a - b);
      const isShort =
        paymentFor(save, round, tool) === "coins" && save.coins < ECONOMY.prices[tool];
      // The rules refuse it, which spares the player choosing a tile for nothing.
      if (isShort) return void this.act({ type: "hint", hint: tool, cell });
      this.dial.clear();
      this.#choosing = true;
      this.#render();
      this.board.focus(cell);
    }
  }

  stopChoosing() {
    if (!this.#choosing) return;
    this.#choosing = false;
    this.#render();
  }

  /** @param {number} cell */
  #tapTile(cell) {
    if (this.#over) return;
    if (this.#choosing) {
      const isOpen = openCells(this.level, this.round).includes(cell);
      if (!isOpen) return;
      ignoreSecondTap();
      return void this.act({ type: "hint", hint: "chosen", cell });
    }
    const words = solvedWords(this.level, this.round).filter(({ cells }) => cells.includes(cell));
    if (words.length)
      showMeanings(
        this.app,
        this.course.pack,
        words.map(({ text }) => text),
      );
  }

  #render() {
    const { board, round, tools } = this;
    board.render(round);
    board.element.classList.toggle("choosing", this.#choosing);
    this.dial.render(round, this.level.words.length);
    this.dial.element.inert = this.#over;
    const { save } = this.wallet.progress;
    tools.render(save, round);
    this.wheel?.classList.toggle("to-come", !isIntroduced(save, round, "wheel"));
    tools.buttons.chosen.ariaPressed = String(this.#choosing);
    this.ufo.render(round);
    tools.buttons.random.classList.toggle("nudge", this.#idle && !round.lesson);
    const choose = { text: this.app.t("hint.choose"), dismiss: () => this.stopChoosing() };
    this.coach.show(this.#choosing ? choose : lessonAdvice(this));
  }

  /** A player who has uncovered nothing for a while is nudged towards a hint. */
  #restartIdleClock() {
    this.#idle = false;
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => {
      this.#idle = !this.#over;
      this.#render();
    }, SETTINGS.nudgeSeconds * 1000);
  }

  #askAboutBomb() {
    if (!isBombOut(this.round)) return this.#bombDialog?.close();
    if (this.#bombDialog?.element.open) return;
    this.dial.clear();
    this.#bombDialog = showBomb(this.wallet, (move) => this.act(move));
  }

  /** @param {import("./rules/places.js").Pay[]} pays */
  async #finish(pays) {
    const { app, course, level, wallet } = this;
    const chapter = chapterEndedBy(course);
    const ofChapter = pays.filter(({ reason }) => reason === "chapter");
    const ofLevel = pays.filter(({ reason }) => reason !== "chapter");
    if (!(await showFinish(wallet, course, level, ofLevel))) return;
    if (chapter && !(await showChapterCard(wallet, course, chapter, ofChapter, this.#signal)))
      return;
    if (course.isLast) return app.returnTo(course.back);
    if (course.place.kind !== "campaign") return app.reopen();
    const moveOn = () => this.#signal.aborted || app.reopen();
    // An advert may never say that it has closed, so a way on waits beneath it.
    const timer = setTimeout(() => {
      this.pill.element.parentElement?.replaceChildren(button(app.t("level.next"), moveOn));
    }, ADVERT_START_MS);
    await betweenLevels(app, wallet.progress, level.number);
    clearTimeout(timer);
    await moveOn();
  }

  #followOtherTab() {
    if (this.#over) return;
    if (this.#isLeftBehind()) return void this.app.reopen();
    this.round = roundOf(this.wallet.progress.save, this.#table());
    this.#render();
    this.#askAboutBomb();
  }

  #isLeftBehind() {
    return !isDue(this.wallet.progress.save, this.#table());
  }

  /** @returns {import("./rules/turn.js").Table} */
  #table(seconds = 0) {
    const { pack, place, theme } = this.course;
    return {
      language: pack.language,
      place,
      theme,
      endsChapter: chapterEndedBy(this.course) !== null,
      isForChildren: this.app.isForChildren,
      words: this.#words,
      level: this.level,
      seconds,
      now: Date.now(),
      random: Math.random,
    };
  }
}
