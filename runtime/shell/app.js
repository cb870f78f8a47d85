/** Starts the app, holds what the games share, and moves between screens. */

import { host } from "../host.js";
import { Back, screenOf } from "./back.js";
import { setBackdrop, titleScene } from "./backdrop.js";
import { button } from "./controls.js";
import { Dialogs } from "./dialogs.js";
import { byId, el, fill, setQuery, showFocusForKeysOnly } from "./dom.js";
import { Files, OfflineError, ROOT, StaleFileError } from "./files.js";
import { watchInstallOffers } from "./install.js";
import { askLanguage } from "./menu.js";
import { toast } from "./messages.js";
import { Outbox } from "./outbox.js";
import { Pack } from "./pack.js";
import { Preferences } from "./preferences.js";
import { IMPORTED } from "./save-dialog.js";
import { Sound } from "./sound.js";
import { loadSprites } from "./sprites.js";
import { Store } from "./storage.js";
import { ignoreSecondTap, watchTaps } from "./taps.js";
import { closestLanguage, loadText, translator } from "./text.js";
import { Updates } from "./updates.js";

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {boolean} [isAtRest] Whether an update may restart the page the moment it is ready.
 * @property {() => void} [shown] Called once the element is in the page.
 * @property {() => Promise<boolean>} [mayLeave] Asked before going to another screen.
 *
 * @typedef {{open: (app: App, signal: AbortSignal) => Promise<Screen | string>}} ScreenModule
 *   The signal aborts when the screen closes. A string is the route to open instead.
 */

const HOME = "title";
// All that can be said when not even the text files have loaded.
const LAST_RESORT = {
  "error.title": "The game could not load",
  "error.offline": "Connect to the internet and try again.",
  "error.updating": "The game is being updated. Try again in a moment.",
  "error.retry": "Try again",
};

export class App {
  #screens;
  #translate = translator(LAST_RESORT, "en");
  #updates = new Updates();
  #updatesStarted = Promise.resolve();
  #closing = new AbortController();
  #route = HOME;
  /** @type {Screen | null} */
  #screen = null;
  /** @type {Set<string>} */
  #reported = new Set();
  #query = new URLSearchParams(location.search);
  /** @type {Back} */
  #back = new Back(
    () => this.dialogs.dismissTop(),
    () => this.pack && this.#followAddress(),
  );

  /** The level of a designer's preview, which saves and caches nothing. Otherwise null. */
  preview =
    this.#query.has("level") || this.#query.has("pack")
      ? Math.max(1, Math.floor(Number(this.#query.get("level"))) || 1)
      : null;
  /** @type {import("./text.js").Translate} */
  t = (key, values) => this.#translate(key, values);
  /** The menus' language, for Intl. */
  locale = "en";
  dialogs = new Dialogs(this.t, () => this.#back.hold());
  sound = new Sound(() => this.preferences.current.sound);
  outbox = new Outbox(`levelgen${ROOT.pathname} outbox`);
  store = new Store(`levelgen${ROOT.pathname}`, !this.preview, (key) => this.#reportOnce(key));

  // `start` sets these before any screen opens.
  files = /** @type {Files} */ (/** @type {unknown} */ (null));
  pack = /** @type {Pack} */ (/** @type {unknown} */ (null));
  preferences = /** @type {Preferences} */ (/** @type {unknown} */ (null));

  /** @param {Record<string, () => Promise<ScreenModule>>} screens */
  constructor(screens) {
    this.#screens = screens;
  }

  get site() {
    return this.files.site;
  }

  /** What the route says after the screen's name. */
  get details() {
    return new URLSearchParams(this.#route.split("?")[1]);
  }

  /** Inside a children's pack there are no purchases, videos, wheel or links to the web. */
  get isForChildren() {
    const listing = (/** @type {string | undefined} */ name) =>
      this.site.packs?.find((listing) => listing.name === name);
    const open = listing(this.details.get("pack") ?? this.pack.name);
    return (listing(open?.base) ?? open)?.kind === "kids";
  }

  async start() {
    showFocusForKeysOnly();
    watchTaps();
    watchInstallOffers();
    host.onBack?.(() => this.#goBack());
    if (!this.preview) {
      this.#updatesStarted = this.#updates.start(() => this.#updateAtRest());
    }
    const route = this.preview && !location.hash ? "connect" : this.#routeInAddress();
    // Its code downloads while the pictures do. Opening it reports any failure.
    this.#screens[screenOf(route)]().catch(() => {});
    try {
      [this.files] = await Promise.all([Files.open(!this.preview), this.store.open()]);
      if (this.preview && this.site.preview === false) {
        for (const name of ["level", "pack"]) this.#query.delete(name);
        return location.replace(`?${this.#query}${location.hash}`);
      }
      if (!this.preview) this.outbox.open(this.site.collect);
      await Promise.all([loadSprites(this.files), this.#loadText(this.#likelyLanguage())]);
      this.preferences = new Preferences(this.store);
      await this.#useLanguage(await this.#firstLanguage());
    } catch (error) {
      return this.fail(error);
    }
    await this.#open(route);
    if (this.#query.has(IMPORTED)) {
      history.replaceState(history.state, "", location.pathname + location.hash);
      toast(this.t("save.imported"));
    }
    const code = this.#query.get("lang");
    if (this.preview && code && !this.#offered(code)) {
      toast(this.t("preview.no_language", { code }));
    }
  }

  /** @param {string} route */
  async go(route) {
    if (!(await this.#mayLeave())) return;
    await this.#open(route, "visit");
  }

  /** Goes on from a screen that Back should not return to. */
  replace(/** @type {string} */ route) {
    return this.#open(route, "replace");
  }

  /** Leaves for the screen that this one was opened from, as Back would. */
  returnTo(/** @type {string} */ route) {
    return this.#open(route, "return");
  }

  /** Closes the screen and opens it afresh. */
  reopen() {
    return this.#open(this.#route);
  }

  /** @param {string} code */
  async switchLanguage(code) {
    if (!(await this.#mayLeave())) return;
    try {
      await this.#useLanguage(code);
    } catch (error) {
      if (!(error instanceof OfflineError)) {
        // Should an update restart the page, the switch is tried once more.
        setQuery({ lang: code });
        return this.fail(error);
      }
      this.dialogs.closeAll();
      return toast(this.t("error.offline"));
    }
    await this.reopen();
  }

  /** Call at a pause in play. True means that the screen is being reopened on a new version. */
  applyUpdate() {
    const { isReady } = this.#updates;
    if (isReady) this.reopen();
    return isReady;
  }

  /**
   * Replaces the screen with the reason why it cannot go on, unless an update is the cure.
   * @param {unknown} error
   */
  async fail(error) {
    const { signal } = this.#closeScreen();
    if (error instanceof StaleFileError) {
      await this.#updatesStarted;
      await this.#updates.fetch();
      const isOutdated =
        (await this.#updates.takeOver()) || (await this.files?.isOutdated().catch(() => false));
      if (isOutdated) return location.reload();
      if (signal.aborted) return;
    }
    let reason = error instanceof Error ? error.message : String(error);
    if (error instanceof OfflineError) reason = this.t("error.offline");
    else if (error instanceof StaleFileError) reason = `${this.t("error.updating")} (${reason})`;
    else console.error(error);
    const element = el(
      "div",
      { class: "failure", role: "alert" },
      el("h1", {}, this.t("error.title")),
      el("p", {}, reason),
      button(this.t("error.retry"), () => location.reload()),
      this.#route !== HOME && button(this.t("home"), () => this.go(HOME), "secondary"),
    );
    this.#show({ element, isAtRest: true });
  }

  /**
   * @param {string} route
   * @param {"visit" | "replace" | "return"} [entry] What the browser's history gets.
   * @returns {Promise<void>}
   */
  async #open(route, entry) {
    const { signal } = this.#closeScreen();
    this.#route = route;
    // First, as a change of address fetches the icon, which would hold up the new worker.
    const mustReload = await this.#updates.takeOver();
    if (entry === "return" && !signal.aborted) await this.#back.retreat(route);
    if (signal.aborted) return;
    if (entry) this.#back.visit(route, entry !== "visit");
    if (mustReload) return location.reload();
    try {
      const screen = await (await this.#screens[screenOf(route)]()).open(this, signal);
      if (signal.aborted) return;
      if (typeof screen === "string") await this.replace(screen);
      else this.#show(screen);
    } catch (error) {
      if (!signal.aborted) await this.fail(error);
    }
  }

  /** @param {Screen} screen */
  #show(screen) {
    this.#screen = screen;
    fill(byId("screen"), screen.element);
    screen.shown?.();
    this.#updateAtRest();
  }

  async #updateAtRest() {
    const isAtRest = () => this.#screen?.isAtRest && !document.querySelector("dialog[open]");
    if (isAtRest() && (await this.#updates.takeOver()) && isAtRest()) location.reload();
  }

  #closeScreen() {
    this.#closing.abort();
    this.#closing = new AbortController();
    if (this.#screen) this.#screen.element.inert = true;
    this.#screen = null;
    this.dialogs.closeAll();
    ignoreSecondTap();
    return this.#closing;
  }

  /** A phone's own button: it closes a dialog, or else the game that is open. */
  #goBack() {
    if (this.dialogs.dismissTop()) return true;
    if (this.#route === HOME) return false;
    this.go(HOME);
    return true;
  }

  async #mayLeave() {
    return (await this.#screen?.mayLeave?.()) ?? true;
  }

  async #followAddress() {
    const route = this.#routeInAddress();
    if (route === this.#route) return;
    if (await this.#mayLeave()) await this.#open(route);
    else this.#back.visit(this.#route);
  }

  #routeInAddress() {
    const route = location.hash.slice(1);
    return Object.hasOwn(this.#screens, screenOf(route)) ? route : HOME;
  }

  async #firstLanguage() {
    const asked = this.#previewed()?.language ?? this.#query.get("lang");
    const known = this.#offered(asked, this.preferences.current.language);
    // Left in the address, it would undo a switch of language at every reload.
    if (!this.preview && this.#query.has("lang")) {
      history.replaceState(history.state, "", location.pathname + location.hash);
    }
    if (known || this.preview || this.site.languages.length === 1) {
      return known ?? this.#likelyLanguage();
    }
    fill(byId("screen"));
    setBackdrop(titleScene());
    return askLanguage(this, this.#likelyLanguage());
  }

  /** The named pack that a designer's address asks for. It stands in for the campaign. */
  #previewed() {
    const name = this.#query.get("pack");
    if (name === null || this.#offered(name)) return null;
    const listing = this.site.packs?.find((listing) => listing.name === name);
    if (!listing) throw new Error(`${name}: is not a pack of this site. Run \`levelgen build\`.`);
    return listing;
  }

  #likelyLanguage() {
    const codes = this.site.languages.map(({ code }) => code);
    return closestLanguage([...navigator.languages, "en"], codes) ?? codes[0];
  }

  /** The first of these codes that the site has a pack for. */
  #offered(/** @type {(string | null)[]} */ ...codes) {
    const offers = this.site.languages.map((offer) => offer.code);
    const named = (/** @type {string | null} */ code) =>
      offers.find((offer) => offer.toLowerCase() === code?.toLowerCase());
    return codes.map(named).find(Boolean) ?? null;
  }

  /** @param {string} code */
  async #useLanguage(code) {
    const previewed = this.#previewed();
    let pack = await Pack.open(this.files, code);
    if (previewed?.language === code) pack = await pack.named(previewed.name);
    await pack.words();
    await this.#loadText(code);
    this.pack = pack;
    if (code !== this.preferences.current.language) this.preferences.set({ language: code });
    pack.keep(["guess/answers.json", "guess/daily.json", "credits.txt"]);
  }

  /** @param {string} code */
  async #loadText(code) {
    const { locale, translate } = await loadText(this.files, code);
    this.#translate = translate;
    this.locale = document.documentElement.lang = locale;
    document.title = this.t("app.name");
  }

  /** @param {string} key */
  #reportOnce(key) {
    if (!this.#reported.has(key)) toast(this.t(key));
    this.#reported.add(key);
  }
}
