/** Shows the pack and the level that the address names. The report and the editor both use it. */

import { currentPlace, notePlace } from "./address.js";
import { boardBrowser } from "./browser.js";
import { concernsSection } from "./concerns.js";
import { difficultySection } from "./curve.js";
import { button, el, figure, fill, focusKeeper, keepingFocus, part } from "./dom.js";
import { economySection } from "./economy.js";
import { figuresSection, summary } from "./figures.js";
import { guessSection } from "./guess.js";
import { levelDetails, levelView } from "./level.js";
import { playersSection } from "./players.js";
import { wordsSection } from "./words.js";

/**
 * @typedef {import("./pack.js").Pack} Pack
 *
 * @typedef {object} Source
 * @property {string} title
 * @property {{language: string, name: string}[]} packs
 * @property {(name: string) => Promise<Pack | null>} load Null if it failed, and has said why.
 * @property {typeof levelDetails} [level] In place of the level that can only be read.
 * @property {() => Promise<boolean>} [mayLeave] Is asked before the open level is left.
 */

export class Viewer {
  /** @type {Pack | null} */
  pack = null;
  #source;
  #dialog = /** @type {HTMLDialogElement} */ (part("#level"));
  #notice = part("#notice");
  /** @type {Record<string, import("./browser.js").LevelList>} */
  #lists = {};
  /** The list that the open level came from, as it was then: mending a level takes it off. */
  #trail = /** @type {number[]} */ ([]);
  #isOutdated = false;
  #following = 0;
  /** The address of what is on show. */
  #shown = currentPlace();

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
    this.#dialog.addEventListener("cancel", (event) => {
      event.preventDefault();
      this.go({ level: "", from: "" });
    });
    this.#dialog.addEventListener("mousedown", ({ target, detail }) => {
      // The second half of a double click on a level would close it again.
      if (target === this.#dialog && detail < 2) this.go({ level: "", from: "" });
    });
    addEventListener("hashchange", () => this.follow());
    // A level is a closer look, not another page, so opening one adds nothing to the history.
    addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a[data-level]");
      if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey)
        return;
      event.preventDefault();
      this.go({ level: link.dataset.level, from: link.dataset.from });
    });
  }

  /** @param {Partial<import("./address.js").Place>} changes */
  go(changes) {
    notePlace(changes);
    return this.follow();
  }

  async follow() {
    const turn = ++this.#following;
    const { packs, load, mayLeave } = this.#source;
    const [wanted, shown] = [currentPlace(), this.#shown];
    if (
      mayLeave &&
      this.#dialog.open &&
      (wanted.pack !== shown.pack || wanted.level !== shown.level)
    ) {
      notePlace(shown);
      if (!(await mayLeave()) || turn !== this.#following) return;
      notePlace(wanted);
    }
    const asked = currentPlace().pack;
    const known = packs.find(({ language }) => language.toLowerCase() === asked.toLowerCase());
    const name = (packs.find(({ language }) => language === asked) ?? known ?? packs[0]).language;
    this.#notice.textContent = "";
    if (asked && !known) {
      this.#notice.textContent = `There is no pack “${asked}” here, so this is ${packs[0].name}.`;
      notePlace({ level: "", search: "", reason: "", from: "" });
    }
    notePlace({ pack: name });
    if (this.pack?.content.language !== name) {
      this.#dialog.close();
      this.#showTabs(name);
      const pack = await load(name);
      if (turn !== this.#following) return;
      this.pack = pack;
      this.#showPack();
      if (currentPlace().search) this.#lists.boards?.element.scrollIntoView();
    }
    for (const list of Object.values(this.#lists)) list.follow();
    this.#showLevel();
  }

  /** Shows a newer state of the same pack. What the open level hides is drawn when it closes. */
  update(/** @type {Pack | null} */ pack) {
    this.pack = pack;
    this.#isOutdated = this.#dialog.open;
    if (this.#dialog.open) this.#showLevel();
    else keepingFocus(part("main"), () => this.#showPack());
  }

  /** @param {string} name */
  #showTabs(name) {
    const tabs = this.#source.packs.map(({ language, name: title }) => {
      const ariaCurrent = language === name ? "page" : null;
      return el("a", { href: `#${encodeURIComponent(language)}/`, ariaCurrent }, title);
    });
    fill(part("#languages"), tabs);
  }

  #showPack() {
    const { pack } = this;
    this.#isOutdated = false;
    this.#lists = {};
    if (!pack) return fill(part("#sections"), []);
    const { content } = pack;
    const boards = boardBrowser(pack, (level, from) => this.go({ level: `${level}`, from }));
    const look = concernsSection(pack);
    this.#lists = { boards, look };
    const hasLevels = pack.levels.length > 0;
    const sections = [
      hasLevels && difficultySection(pack),
      (hasLevels || pack.reasons.size > 0) && look.element,
      content.players && playersSection(content.players, pack),
      content.economy && economySection(content.economy),
      hasLevels && boards.element,
      hasLevels && wordsSection(pack, (word) => this.#search(word)),
      content.guess && guessSection(pack, content.guess),
      hasLevels && figuresSection(pack),
    ].filter((element) => element instanceof HTMLElement);
    const jumps = sections.map((s) => button(s.ariaLabel ?? "", () => s.scrollIntoView()));
    const scrolled = scrollY;
    document.title = `${content.name}: ${this.#source.title}`;
    fill(part("main"), [summary(pack), ...sections]);
    fill(part("#sections"), jumps);
    scrollTo(0, scrolled);
  }

  /** @param {string} word */
  async #search(word) {
    await this.go({ level: "", from: "", search: word });
    this.#lists.boards.element.scrollIntoView();
  }

  #showLevel() {
    const { pack } = this;
    const { level, from } = currentPlace();
    const number = Number(level);
    if (!pack?.has(number)) {
      if (pack && level) {
        const last = figure(pack.numbers.at(-1) ?? 0);
        this.#notice.textContent = `There is no level ${level}: ${pack.content.name} ends at ${last}.`;
        notePlace({ level: "", from: "" });
        scrollTo(0, 0);
      }
      return this.#closeLevel();
    }
    const list = Object.hasOwn(this.#lists, from) ? this.#lists[from] : null;
    if (!this.#dialog.open || this.#dialog.dataset.from !== from || !this.#trail.includes(number)) {
      const listed = list?.numbers() ?? [];
      this.#trail = listed.includes(number) ? listed : pack.numbers;
    }
    this.#shown = currentPlace();
    Object.assign(this.#dialog.dataset, { level: number, from });
    const restoreFocus = focusKeeper(this.#dialog);
    const body = (this.#source.level ?? levelDetails)(pack, number, {
      isSearched: (word) => this.#lists.boards.isMarked?.(word) ?? false,
      search: (word) => this.#search(word),
    });
    const view = levelView(pack, number, body, {
      trail: this.#trail,
      trailName: this.#trail === pack.numbers ? "" : (list?.name() ?? ""),
      open: (to) => this.go({ level: `${to}` }),
      close: () => this.go({ level: "", from: "" }),
    });
    fill(this.#dialog, [view]);
    restoreFocus();
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  #closeLevel() {
    const wasOpen = this.#dialog.open;
    this.#dialog.close();
    if (this.#isOutdated) this.#showPack();
    const { level, from = "" } = this.#dialog.dataset;
    if (wasOpen && Object.hasOwn(this.#lists, from)) this.#lists[from].reveal(Number(level));
  }
}
