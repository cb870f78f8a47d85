import { el, fill, setStyle, svg } from "../../shell/dom.js";
import { animate } from "../../shell/motion.js";
import { sprite } from "../../shell/sprites.js";
import { standsFor } from "../rules/typing.js";
import { centreOf } from "./effects.js";
import { curveThrough, letterAt, ringOf } from "./ring.js";

/** @typedef {import("./effects.js").Point} Point */

const SAME_TAP_MS = 50;
// As many as the word's pill can show on a phone.
const MOST_TYPED = 12;

/** The letters, and the word being picked from them by a drag, by taps or by keys. */
export class Dial {
  #order = "";
  /** @type {number[]} Indices into the order. */
  #picked = [];
  /** The word's keys, if it was typed. From a letter that the dial lacks on, none is picked. */
  #typed = "";
  /**
   * `first` is the letter pressed while a word was already begun, until the press proves to be a
   * tap or a drag; otherwise -1. `moved` is whether the pointer has left its first letter.
   * @type {{id: number, first: number, moved: boolean, at: Point} | null}
   */
  #drag = null;
  #releasedAt = -Infinity;
  #ring;
  #line = svg("path", {});
  #letters = el("div", { class: "letters" });
  #combo = el("div", { class: "combo counter", hidden: true });
  #app;
  #listeners;

  /**
   * @param {import("../../shell/app.js").App} app
   * @param {number} letters
   * @param {{change: (text: string) => void, submit: (text: string, isTyped: boolean) => void}} listeners
   */
  constructor(app, letters, listeners) {
    this.#app = app;
    this.#listeners = listeners;
    this.#ring = ringOf(letters);
    this.element = el(
      "div",
      {
        class: "dial",
        role: "group",
        "aria-label": app.t("dial.name"),
        style: { "--letter": this.#ring.size },
        onpointerdown: (/** @type {PointerEvent} */ event) => this.#press(event),
        onpointermove: (/** @type {PointerEvent} */ event) => this.#move(event),
        onpointerup: (/** @type {PointerEvent} */ event) => this.#release(event),
        onpointercancel: (/** @type {PointerEvent} */ event) =>
          event.pointerId === this.#drag?.id && this.clear(),
        // Chromium takes a quick swipe for a fling, and would spend the next tap on stopping it.
        ontouchmove: (/** @type {Event} */ event) => event.preventDefault(),
        oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
      },
      sprite("combo_ring", "combo-ring"),
      svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": "true" }, this.#line),
      this.#letters,
      this.#combo,
    );
  }

  get text() {
    const picked = this.#picked.map((index) => this.#order[index]).join("");
    return picked + this.#typed.slice(picked.length);
  }

  /**
   * @param {import("../rules/save.js").Round} round
   * @param {number} words The combo that closes the ring.
   */
  render({ dial, combo }, words) {
    setStyle(this.element, { "--combo": Math.min(1, combo / words) });
    this.#combo.hidden = combo < 2;
    fill(this.#combo, sprite("flame"), `×${combo}`);
    if (dial !== this.#order) this.#arrange(dial);
  }

  /** Where a word's letters lie, in the ring's units. */
  route(/** @type {string} */ word) {
    /** @type {number[]} */
    const used = [];
    for (const letter of word) used.push(this.#unused(used, (other) => other === letter));
    return used.map((index) => this.#ring.places[index]);
  }

  /** Adds a typed letter, and says whether the dial still spells the word. */
  type(/** @type {string} */ letter, joined = (/** @type {string} */ typed) => typed) {
    if (this.#drag) return true;
    this.#setTyped(joined((this.#typed || this.text) + letter).slice(0, MOST_TYPED));
    return this.#picked.length === this.#typed.length;
  }

  undo() {
    if (this.#drag) return;
    if (this.#typed) this.#setTyped(this.#typed.slice(0, -1));
    else this.#set(this.#picked.slice(0, -1));
  }

  clear() {
    this.#drag = null;
    this.#set([]);
  }

  submit() {
    const [text, isTyped] = [this.#typed || this.text, Boolean(this.#typed)];
    this.#drag = null;
    this.#picked = [];
    this.#typed = "";
    this.#draw();
    if (text) this.#listeners.submit(text, isTyped);
  }

  /** @param {string} typed */
  #setTyped(typed) {
    /** @type {number[]} */
    const picked = [];
    for (const key of typed) {
      let index = this.#unused(picked, (letter) => letter === key);
      if (index < 0) index = this.#unused(picked, (letter) => standsFor(key, letter));
      if (index < 0) break;
      picked.push(index);
    }
    this.#set(picked, typed);
  }

  /** @param {string} order */
  #arrange(order) {
    const before = this.#order && this.route(order);
    this.clear();
    this.#order = order;
    const buttons = this.#ring.places.map(({ x, y }, index) => {
      const style = { left: `${50 + x}%`, top: `${50 + y}%` };
      const onclick = (/** @type {MouseEvent} */ event) => this.#click(index, event);
      return el(
        "button",
        { class: "letter", style, onclick, "aria-pressed": "false" },
        order[index],
      );
    });
    fill(this.#letters, ...buttons);
    if (!before) return;
    buttons.forEach((button, index) => {
      const [from, to] = [before[index], this.#ring.places[index]];
      const translate = [
        `${from.x - to.x}cqw ${from.y - to.y}cqw`,
        `${-to.x * 0.8}cqw ${-to.y * 0.8}cqw`,
        "0 0",
      ];
      animate(button, { translate, scale: [1, 0.6, 1] }, { duration: 380, easing: "ease-in-out" });
    });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const at = this.#pointOf(event);
    const first = letterAt(this.#ring, at, false);
    if (this.#drag || event.button !== 0 || event.pointerId < 0) return;
    if (first < 0) return this.clear();
    this.element.setPointerCapture(event.pointerId);
    this.#drag = { id: event.pointerId, first, moved: false, at };
    if (!this.#picked.length) {
      this.#set([first]);
      this.#drag.first = -1;
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const drag = this.#drag;
    if (drag?.id !== event.pointerId) return;
    // A quick swipe crosses whole letters between two frames.
    for (const sample of [...(event.getCoalescedEvents?.() ?? []), event]) {
      drag.at = this.#pointOf(sample);
      const index = letterAt(this.#ring, drag.at, true);
      // A drag starts a new word, whatever had been tapped or typed before it.
      if (drag.first >= 0 && letterAt(this.#ring, drag.at, false) !== drag.first) {
        this.#set([drag.first]);
        drag.first = -1;
      }
      if (drag.first >= 0) continue;
      drag.moved ||= letterAt(this.#ring, drag.at, false) !== this.#picked[0];
      if (index < 0) continue;
      if (index === this.#picked.at(-2)) this.#set(this.#picked.slice(0, -1));
      else if (!this.#picked.includes(index)) this.#set([...this.#picked, index]);
    }
    this.#draw();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const drag = this.#drag;
    if (drag?.id !== event.pointerId) return;
    this.#drag = null;
    this.#releasedAt = event.timeStamp;
    if (drag.first >= 0) this.#tap(drag.first);
    else if (!drag.moved) this.#set(this.#picked);
    else if (this.#picked.length > 1) this.submit();
    else this.clear();
  }

  /**
   * A pointer's taps are handled with its drags, which leaves keys and screen readers. Some
   * readers send a pointer's events as well as the click.
   * @param {number} index
   * @param {MouseEvent} event
   */
  #click(index, { detail, timeStamp }) {
    if (detail === 0 && timeStamp - this.#releasedAt > SAME_TAP_MS) this.#tap(index);
  }

  /** Adds a letter, or takes the word back to before it. */
  #tap(/** @type {number} */ index) {
    const place = this.#picked.indexOf(index);
    this.#set(place < 0 ? [...this.#picked, index] : this.#picked.slice(0, place));
  }

  /** @param {number[]} picked */
  #set(picked, typed = "") {
    if (picked.length && picked !== this.#picked) this.#app.sound.play("letter", picked.length - 1);
    this.#picked = picked;
    this.#typed = typed;
    this.#draw();
    this.#listeners.change(this.text);
  }

  get isDragging() {
    return this.#drag !== null;
  }

  #draw() {
    [...this.#letters.children].forEach((letter, index) => {
      letter.ariaPressed = String(this.#picked.includes(index));
    });
    const points = this.#picked.map((index) => this.#ring.places[index]);
    if (this.#drag?.moved) points.push(this.#drag.at);
    this.#line.setAttribute("d", curveThrough(points));
  }

  /**
   * @param {number[]} used
   * @param {(letter: string) => boolean} matches
   */
  #unused(used, matches) {
    return [...this.#order].findIndex((letter, index) => !used.includes(index) && matches(letter));
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    const [{ x, y }, unit] = [centreOf(this.element), this.element.offsetWidth / 100];
    return { x: (clientX - x) / unit, y: (clientY - y) / unit };
  }
}
