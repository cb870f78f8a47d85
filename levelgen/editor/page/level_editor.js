/** One level, with all that can be done to it. */

import { isNamedIn, reasonList } from "../../review/report/page/concerns.js";
import { button, el, fill, keepingFocus, percent } from "../../review/report/page/dom.js";
import { levelFacts } from "../../review/report/page/level.js";
import { call, Refusal } from "./api.js";
import { candidatesPanel } from "./candidates.js";
import { HandBoard } from "./hand_board.js";
import { wordLists } from "./level_words.js";
import { say, sentenceList } from "./messages.js";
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
  #offers = el("div");
  #wordTools = el("div", "toolbar");
  #faults = el("div", { className: "faults", role: "alert" });
  #board = new HandBoard({
    chosen: () => this.#drawWordTools(),
    moved: () => this.#judge(),
    dropped: () => this.#keep(),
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

  /**
   * @param {string} action
   * @param {object} [values]
   */
  change(action, values = {}) {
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
    const panel = candidatesPanel(aim, reply.candidates, this.#details, {
      take: ({ dial, placed }) => this.change("place", { dial, placed }),
      more: () => this.offer(aim, batch + 1),
      close: () => fill(this.#offers, []),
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
  }

  /** @param {Pack} pack */
  async #load(pack) {
    try {
      const asking = call("level", { pack: this.packName, number: this.number });
      const [details, booster] = await Promise.all([asking, boosterText(this.number)]);
      if (pack !== this.#pack) return;
      const isOther = details.fingerprint !== this.#details?.fingerprint;
      [this.#details, this.#booster, this.#board.locked] = [details, booster, details.locked];
      keepingFocus(this.element.closest("dialog") ?? this.element, () => {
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
    const seen = button("Seen", () => this.change("see", { on: !isSeen }), "chip seen-mark");
    seen.ariaPressed = `${isSeen}`;
    const actions = el(
      "div",
      "toolbar",
      button("Easier", () => this.offer("easier")),
      button("Harder", () => this.offer("harder")),
      button("Other", () => this.offer("other")),
      button("New layout", () => this.change("lay_out")),
      button("Move…", () => showMove(this, details.fingerprint, pack.numbers.length)),
      button("Play", () => showGame(bench, number)),
      details.isEdited && button("Revert", () => this.change("revert")),
      el("span", "spacer"),
      ...bench.historyButtons(),
      seen,
    );
    const words = details.placed.map(([word]) => word);
    const side = el(
      "div",
      "",
      reasonList(pack.reasons.get(number) ?? [], (kind, text) => {
        const isNamed = isNamedIn([[kind, text]]);
        return remedies(this, kind, words.filter(isNamed), details.leftOut.filter(isNamed));
      }),
      sentenceList(
        details.conflicts.map((text) => `Outside its tier's ${text}.`),
        "quiet",
      ),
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
    const tools = [
      el("b", "", word),
      Object.assign(turn, { disabled: isLocked }),
      button(isLocked ? "Unlock" : "Lock", () => this.#press("l")),
      button("Drop", () => this.#press("Delete")),
      button("Edit word…", () => showWord(this.bench, word)),
    ];
    const hint = "Drag a word, or choose one: the arrows move it, T turns it and L locks it.";
    fill(this.#wordTools, word ? tools : [el("span", "quiet", hint)]);
  }

  /** @param {string} key */
  #press(key) {
    const { chosen: word, locked } = this.#board;
    if (key.toLowerCase() === "l") this.change("lock", { word, on: !locked.includes(word) });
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
    const [{ placed }, saved] = [this.#board, this.#details];
    if (!saved || `${placed}` === `${saved.placed}`) return;
    if ((await this.#judge())?.length === 0) this.change("place", { dial: saved.dial, placed });
  }

  /** @param {string[]} faults */
  #showFaults(faults) {
    this.#board.element.classList.toggle("faulty", faults.length > 0);
    const top = el(
      "div",
      "top",
      el("b", "", "Not saved yet"),
      button("Put back", () => this.putBack()),
    );
    fill(this.#faults, faults.length ? [top, sentenceList(faults)] : []);
  }
}
