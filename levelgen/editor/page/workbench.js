/** Keeps the page in step with the workspace: after its own edits, and after anyone else's. */

import { currentPlace } from "../../review/report/page/address.js";
import { button, el, figure, fill, keepingFocus, part } from "../../review/report/page/dom.js";
import { Pack } from "../../review/report/page/pack.js";
import { Viewer } from "../../review/report/page/viewer.js";
import { call, Refusal } from "./api.js";
import { LevelEditor } from "./level_editor.js";
import { endWork, say } from "./messages.js";
import { patched } from "./patch.js";

const POLL_MS = 1000;
const SLOW_MS = 400; // a message about quicker work would only flash

export class Workbench {
  /** The pack on show, even if it could not be read. */
  name = "";
  /** While true, the pack is not read again. A queue of words changes it with every key. */
  isPaused = false;
  /** @type {Pick<import("./api.js").State, "undo" | "redo">} */
  #history = { undo: null, redo: null };
  #stamp = "";
  #tasks = Promise.resolve();
  #waiting = 0;
  #finished = 0;
  /** @type {LevelEditor | null} */
  #editor = null;
  /** The greatest weight that each listed level has had, by pack and number. */
  #weights = new Map();

  /** @param {{language: string, name: string}[]} packs */
  constructor(packs) {
    this.packs = packs;
    this.viewer = new Viewer({
      title: "editor",
      packs,
      load: (name) => this.#open(name),
      level: (pack, number, { isSearched }) => {
        if (this.#editor?.number !== number || this.#editor.packName !== this.name) {
          this.#editor = new LevelEditor(this, number);
        }
        return this.#editor.show(pack, isSearched);
      },
      mayLeave: async () => this.#editor?.mayLeave() ?? true,
    });
    addEventListener("beforeunload", (event) => this.#editor?.isUnsaved && event.preventDefault());
    this.viewer.follow();
    this.#poll();
  }

  /**
   * Runs one task after another, and shows a refusal.
   * @template T
   * @param {() => Promise<T>} work
   * @returns {Promise<T | null>}
   */
  task(work, label = "Working…") {
    this.#waiting++;
    document.body.ariaBusy = "true";
    const result = this.#tasks.then(async () => {
      const slow = setTimeout(() => label && say(label, "working"), SLOW_MS);
      try {
        return await work();
      } catch (error) {
        say(error instanceof Refusal ? error.message : `That failed: ${error}`, "error");
        if (!(error instanceof Refusal)) reportError(error);
        return null;
      } finally {
        clearTimeout(slow);
        endWork();
        this.#finished++;
        if (!--this.#waiting) document.body.ariaBusy = "false";
      }
    });
    this.#tasks = result.then(() => {});
    return result;
  }

  /**
   * Asks about the pack on show. Null if the server refused.
   * @param {string} action
   * @param {object} [values]
   */
  ask(action, values = {}) {
    const pack = this.name;
    return this.task(() => call(action, { pack, ...values }));
  }

  /**
   * Asks about the whole workspace. Null if the server refused.
   * @param {string} action
   * @param {string} label Is shown while the answer takes its time.
   */
  askAll(action, label) {
    return this.task(() => call(action), label);
  }

  /**
   * Builds or freezes. One that fails halfway has still changed files, so the page catches up.
   * @param {string} action
   * @param {object} values
   * @returns {Promise<{said: string, notes: string[]} | null>}
   */
  async changeAll(action, values) {
    const outcome = await this.task(() => call(action, values));
    await this.catchUp();
    if (outcome) say(`${outcome.said}.`);
    return outcome;
  }

  /**
   * Undoes or redoes one step, and opens the level that it is about.
   * An arrangement that is not saved is the latest step.
   * @param {"undo" | "redo"} action
   */
  async travel(action) {
    const editor = this.#editor;
    if (action === "redo" && editor && !(await editor.mayLeave())) return;
    await editor?.settle();
    if (editor?.isUnsaved) {
      keepingFocus(part("#level"), () => editor.putBack());
      return say("Undone. The words are back as they were saved.");
    }
    const place = (await this.change(action))?.place;
    const shown = currentPlace();
    if (!place || (place.pack === shown.pack && place.levels.includes(Number(shown.level)))) return;
    const level = `${place.levels[0]}`;
    if (place.pack === shown.pack) await this.viewer.go({ level });
    else await this.viewer.go({ pack: place.pack, level, search: "", reason: "", from: "" });
  }

  /**
   * Changes something in the pack on show, and shows the outcome.
   * @param {string} action
   * @param {object | (() => object)} [values] A function is called when the change's turn comes.
   * @returns {Promise<import("./api.js").Outcome | null>}
   */
  change(action, values = {}) {
    const pack = this.name;
    return this.task(async () => {
      const given = typeof values === "function" ? values() : values;
      /** @type {import("./api.js").Outcome} */
      const outcome = await call(action, { pack, ...given }).catch((error) => {
        this.#editor?.putBack();
        throw error;
      });
      this.showHistory(outcome);
      const shown = this.viewer.pack?.content;
      if (outcome.patch && shown?.language === pack && outcome.before === this.#stamp) {
        this.#stamp = outcome.stamp;
        this.viewer.update(this.#inOrder(patched(shown, outcome.patch)));
      } else if (!this.isPaused) await this.#readAgain();
      await this.#editor?.loaded;
      say(`${outcome.said}.`);
      return outcome;
    });
  }

  /** Reads the pack again if it has changed. */
  catchUp() {
    return this.task(async () => {
      const state = await call("state", { pack: this.name });
      this.showHistory(state);
      if (state.stamp !== this.#stamp) await this.#readAgain();
    }, "Reading the pack again…");
  }

  historyButtons() {
    return /** @type {const} */ (["undo", "redo"]).map((action) => {
      const control = button(
        action === "undo" ? "Undo" : "Redo",
        () => this.travel(action),
        action,
      );
      return this.#labelled(control, action);
    });
  }

  /**
   * @param {Element} control
   * @param {"undo" | "redo"} action
   */
  #labelled(control, action) {
    const isArranging = action === "undo" && this.#editor?.isUnsaved;
    const step = isArranging ? "The arrangement that is not saved" : this.#history[action];
    return Object.assign(control, { disabled: !step, title: step ?? "" });
  }

  /** Labels the Undo and Redo buttons. */
  showHistory(state = this.#history) {
    this.#history = state;
    for (const action of /** @type {const} */ (["undo", "redo"])) {
      for (const control of document.querySelectorAll(`.${action}`))
        this.#labelled(control, action);
    }
  }

  /**
   * Makes the pack, with each level of the second look at the place that it has had on this page.
   * Mending one of a level's reasons would otherwise send it down the list.
   * @param {import("./api.js").Content} content
   */
  #inOrder(content) {
    const concerns = content.concerns.map((concern) => {
      const key = `${content.language}/${concern.level}`;
      this.#weights.set(key, Math.max(this.#weights.get(key) ?? 0, concern.weight));
      return { ...concern, weight: this.#weights.get(key) };
    });
    concerns.sort((a, b) => b.weight - a.weight || a.level - b.level);
    return new Pack({ ...content, concerns });
  }

  /** @param {string} name */
  #open(name) {
    this.name = name;
    this.#stamp = "";
    fill(part("main"), [el("p", "notice", "Reading the pack…")]);
    return this.task(() => this.#read(name), "");
  }

  /** A pack that cannot be read says why in its place, until its files change. @param {string} name */
  async #read(name) {
    const { stamp } = await call("state", { pack: name });
    try {
      const reply = await call("content", { pack: name });
      if (name === this.name) this.#stamp = reply.stamp;
      return this.#inOrder(reply.content);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#stamp = stamp;
      fill(part("main"), [el("p", "notice grave", error.message)]);
      return null;
    }
  }

  async #readAgain() {
    const { name } = this;
    const pack = await this.#read(name);
    if (name === this.name) this.viewer.update(pack);
  }

  async #poll() {
    const [name, finished] = [this.name, this.#finished];
    try {
      /** @type {import("./api.js").State} */
      const state = await call("state", { pack: name });
      // An answer that crossed with an edit of our own says nothing about anyone else's.
      const isQuiet = !this.#waiting && finished === this.#finished && name === this.name;
      if (state.stage && this.#waiting) {
        const [label, done, total] = state.stage;
        say(`${label}: ${figure(done)} of ${figure(total)}`, "working");
      } else if (isQuiet) {
        this.showHistory(state);
        if (state.stamp !== this.#stamp && !this.isPaused) {
          await this.catchUp();
          say("The workspace's files were changed, and this page shows them now.");
        }
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return void (part("#notice").textContent = error.message);
    }
    setTimeout(() => this.#poll(), POLL_MS);
  }
}
