/** One level, with all that can be done to it. */

import { isNamedIn, reasonList } from "../../review/report/page/concerns.js";
import { button, el, fill, keepingFocus, part, percent } from "../../review/report/page/dom.js";
import { levelFacts } from "../../review/report/page/level.js";
import { call, Refusal } from "./api.js";
import { candidatesPanel } from "./candidates.js";
import { HandBoard } from "./hand_board.js";
import { wordLists } from "./level_words.js";
import { confirmed, say, sentenceList } from "./messages.js";
import { showMove } from "./move.js";
import { boosterText, showGame } from "./play.js";
import { remedies } from "./remedies.js";
import { showWord } from "./word.js";

/** @typedef {import("../../review/report/page/pack.js").Pack} Pack */

export class LevelEditor {
  element = el("div", "stack", el("p", "quiet", "Reading the level…"));
  /** Settles when `details` are those of the pack on show. */
  loaded = Promise.resolve();
  /** @type {import("./api.js").Details | null} */
  #details = null;
  /** @type {Pack | null} */
  #pack = null;
  #booster = "";
  /** Settles when the last arrangement has been judged, and saved if it is sound. */
  #keeping = Promise.resolve();
  #offers = el("div");
  #wordTools = el("div", "toolbar");
  #faults = el("div", { className: "faults", role: "alert" });
  #board = new HandBoard({
    chosen: () => this.#drawWordTools(),
    moved: () => {
      this.bench.showHistory();
      this.#judge();
    },
    dropped: () => (this.#keeping = this.#keeping.then(() => this.#keep())),
    pressed: (key) => this.#press(key),
  });

  /**
   * @param {import("./workbench.js").Workbench} bench
   * @param {number} number
   */
  constructor(bench, number) {
    this.bench = bench;
    this.number = number;
    this.packName = bench.name;
  }

  /**
   * @param {Pack} pack
   * @param {(word: string) => boolean} isSearched
   */
  show(pack, isSearched) {
    const isNamed = isNamedIn(pack.reasons.get(this.number) ?? []);
    this.#board.isMarked = (word) => isSearched(word) || isNamed(word);
    if (pack !== this.#pack) this.loaded = this.#load((this.#pack = pack));
    return this.element;
  }

  /** Whether the words lie otherwise than on the saved board. */
  get isUnsaved() {
    return Boolean(this.#details) && `${this.#board.placed}` !== `${this.#details?.placed}`;
  }

  /** Saves the words as they lie now, if they make a sound board. */
  async settle() {
    this.#board.stopResting();
    await (this.#keeping = this.#keeping.then(() => this.#keep()));
  }

  /** Resolves to false if the designer would rather go on with an arrangement that is not saved. */
  async mayLeave() {
    await this.settle();
    if (!this.isUnsaved) return true;
    const text = "The words do not make a sound board as they lie now, so they are not saved.";
    const labels = { yes: "Discard it", no: "Keep arranging" };
    if (!(await confirmed("Discard this arrangement?", text, labels))) return false;
    this.putBack();
    return true;
  }

  /**
   * Changes the board, after asking about an arrangement that this would replace.
   * @param {string} action
   * @param {object} [values]
   */
  async change(action, values = {}) {
    return (await this.mayLeave()) ? this.#send(action, values) : null;
  }

  /**
   * @param {string} action
   * @param {object} values
   */
  #send(action, values) {
    const { number } = this;
    return this.bench.change(action, () => ({
      number,
      shown: this.#details?.fingerprint,
      ...values,
    }));
  }

  /** @param {string} aim */
  async offer(aim, batch = 0) {
    const reply = await this.bench.ask("candidates", { number: this.number, aim, batch });
    if (!reply || !this.#details) return;
    const close = () => {
      fill(this.#offers, []);
      /** @type {HTMLElement | null} */ (this.element.querySelector(`.aim-${aim}`))?.focus();
    };
    const panel = candidatesPanel(aim, reply.candidates, this.#details, {
      take: async ({ dial, placed, keys }) => {
        if (await this.change("place", { dial, placed, keys })) close();
      },
      more: () => this.offer(aim, batch + 1),
      close,
    });
    fill(this.#offers, [panel]);
    /** @type {HTMLElement} */ (panel.querySelector(".card")).focus();
  }

  /** Gives up an arrangement that is not saved. */
  putBack() {
    if (!this.#details) return;
    this.#board.set(this.#details);
    this.#board.draw();
    this.#showFaults([]);
    this.bench.showHistory();
  }

  /** @param {Pack} pack */
  async #load(pack) {
    try {
      const asking = call("level", { pack: this.packName, number: this.number });
      const [details, booster] = await Promise.all([asking, boosterText(this.number)]);
      if (pack !== this.#pack) return;
      const isOther = details.fingerprint !== this.#details?.fingerprint;
      [this.#details, this.#booster, this.#board.locked] = [details, booster, details.locked];
      keepingFocus(part("#level"), () => {
        if (isOther) fill(this.#offers, []);
        if (isOther) this.putBack();
        this.#draw(pack, details);
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(error.message, "error");
    }
  }

  /**
   * @param {Pack} pack
   * @param {import("./api.js").Details} details
   */
  #draw(pack, details) {
    const { bench, number } = this;
    const level = pack.byNumber.get(number);
    if (!level) return;
    const isSeen = pack.seen.has(number);
    const keys = pack.content.concerns.find((concern) => concern.level === number)?.keys ?? [];
    const seen = button("Seen", () => this.#send("see", { on: !isSeen, keys }), "chip seen-mark");
    const move = () => showMove(this, this.#details?.fingerprint ?? "", pack.numbers.length);
    const layOut = button("New layout", () => this.change("lay_out"));
    layOut.disabled = !details.hasOtherLayout;
    layOut.title = layOut.disabled ? "These words fit on no other board as good as this one." : "";
    seen.ariaPressed = `${isSeen}`;
    const actions = el(
      "div",
      "toolbar",
      button("Easier", () => this.offer("easier"), "aim-easier"),
      button("Harder", () => this.offer("harder"), "aim-harder"),
      button("Other", () => this.offer("other"), "aim-other"),
      layOut,
      button("Move…", async () => (await this.mayLeave()) && move()),
      button("Play", async () => (await this.mayLeave()) && showGame(bench, number)),
      details.isEdited && button("Revert", () => this.change("revert")),
      el("span", "spacer"),
      ...bench.historyButtons(),
      seen,
    );
    const side = el(
      "div",
      "",
      reasonList(pack.reasons.get(number) ?? [], (kind, text) =>
        remedies(this, details, kind, isNamedIn([[kind, text]])),
      ),
      sentenceList(details.conflicts, "quiet"),
      ...wordLists(this, pack.wordsOf(level), details, (word) => this.#board.choose(word)),
    );
    this.#board.draw();
    this.#drawWordTools();
    const more = [
      `coverage ${percent(details.coverage)}`,
      details.isCampaign && this.#booster,
      details.isEdited && "edited",
    ];
    const board = el("div", "", this.#board.element, this.#wordTools, this.#faults);
    fill(this.element, [
      levelFacts(pack, level, ...more),
      actions,
      this.#offers,
      el("div", "halves", board, side),
    ]);
  }

  #drawWordTools() {
    const { chosen: word, locked } = this.#board;
    const isLocked = locked.includes(word);
    const turn = button("Turn", () => this.#board.turn());
    const lock = button(isLocked ? "Unlock" : "Lock", () => this.#press("l"));
    lock.dataset.name = "lock";
    const obstacle = this.#details?.cannotDrop[word];
    const drop = button("Drop", () => this.#press("Delete"));
    const tools = [
      el("b", "", word),
      Object.assign(turn, { disabled: isLocked }),
      lock,
      Object.assign(drop, { disabled: Boolean(obstacle), title: obstacle ?? "" }),
      button("Edit word…", () => showWord(this.bench, word)),
    ];
    const hint = "Drag a word, or choose one: the arrows move it, T turns it and L locks it.";
    fill(this.#wordTools, word ? tools : [el("span", "quiet", hint)]);
  }

  /** @param {string} key */
  #press(key) {
    const { chosen: word, locked } = this.#board;
    if (key.toLowerCase() === "l") this.#send("lock", { word, on: !locked.includes(word) });
    else if (key === "Delete" || key === "Backspace") this.change("lay_out", { drop: word });
    else return false;
    return true;
  }

  /** Shows the faults of the words as they lie now. Null if they have moved on meanwhile. */
  async #judge() {
    const { placed } = this.#board;
    const values = { pack: this.packName, dial: this.#details?.dial, placed };
    /** @type {{faults: string[]}} */
    const { faults } = await call("faults", values).catch((error) => ({ faults: [error.message] }));
    if (placed !== this.#board.placed) return null;
    this.#showFaults(faults);
    return faults;
  }

  /** A faulty board stays on the screen unsaved, since moving another word may mend it. */
  async #keep() {
    const { placed } = this.#board;
    if (!this.isUnsaved || (await this.#judge())?.length !== 0) return;
    await this.#send("place", { dial: this.#details?.dial, placed });
    // The saved board may be this one shifted, which has the same fingerprint.
    if (placed === this.#board.placed) this.putBack();
  }

  /** @param {string[]} faults */
  #showFaults(faults) {
    this.#board.element.classList.toggle("faulty", faults.length > 0);
    const top = el(
      "div",
      "top",
      el("b", "", "Not saved yet"),
      button("Put back", () => keepingFocus(part("#level"), () => this.putBack())),
    );
    fill(this.#faults, faults.length ? [top, sentenceList(faults)] : []);
  }
}
