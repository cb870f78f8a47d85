/** The Word Connect screen. */

import { setBackdrop } from "../shell/backdrop.js";
import { button, iconButton } from "../shell/controls.js";
import { dateText } from "../shell/dates.js";
import { el, loadStyles, setQuery } from "../shell/dom.js";
import { showSettings } from "../shell/menu.js";
import { toast } from "../shell/messages.js";
import { courseOf } from "./course.js";
import { helpButton } from "./dialogs/help.js";
import { hero } from "./dialogs/parts.js";
import { Game } from "./game.js";
import { pressKey } from "./keys.js";
import { keepLevelsAhead, loadLevel } from "./levels.js";
import { levelIn } from "./rules/save.js";
import { sceneryOf } from "./scenery.js";
import { boardIdOf, Tracker } from "./tracker.js";
import { openWallet } from "./view/bar.js";
import { previewStrip, restorePreviewFocus } from "./view/preview.js";

/** @typedef {import("./view/bar.js").Wallet} Wallet */

/** @type {import("../shell/app.js").ScreenModule["open"]} */
export async function open(app, signal) {
  const wallet = openWallet(app, signal);
  const isPreview = app.preview !== null && !String(app.details);
  if (isPreview) settlePreview(wallet);
  const course = await courseOf(app);
  if (typeof course === "string") return course;
  const { pack, number } = course;
  setBackdrop(await sceneryOf(course));
  await Promise.all(["connect/board.css", "connect/dial.css"].map(loadStyles));
  if (number > pack.manifest.levels) return { element: allDone(app), isAtRest: true };

  const [level, words] = await Promise.all([loadLevel(pack, number), pack.words()]);
  const tracker = new Tracker(app, course, await boardIdOf(level));
  const game = new Game(wallet, course, level, words, tracker, signal);
  const { board, coach, dial, pill, tools, ufo } = game;
  board.element.append(ufo.element);
  const element = el(
    "div",
    {
      class: `connect ${level.height > level.width ? "portrait" : ""}`,
      style: { "--columns": level.width, "--rows": level.height },
      onmousedown: keepFocus,
    },
    el(
      "header",
      {},
      topBar(game),
      !isPreview && whereabouts(game),
      isPreview && previewStrip(app, wallet.progress, number),
    ),
    board.element,
    el(
      "section",
      { class: "controls" },
      el(
        "div",
        { class: "word-space" },
        pill.element,
        coach.element,
        game.lengthNote && el("p", { class: "length-note" }, game.lengthNote),
      ),
      tools.left,
      dial.element,
      tools.right,
    ),
  );
  const shown = () => {
    addEventListener("keydown", (event) => pressKey(game, event), { signal });
    game.start();
    restorePreviewFocus();
    keepLevelsAhead(app, signal);
  };
  return { element, shown };
}

/** A preview keeps its level in the address, and gets the last level for one past the end. */
function settlePreview(/** @type {Wallet} */ { app, progress }) {
  const { save } = progress;
  const { language, manifest } = app.pack;
  if (levelIn(save, language) > manifest.levels) {
    save.languages[language] = { level: manifest.levels, round: null };
    progress.save = save;
    toast(app.t("preview.past_end", { count: manifest.levels }));
  }
  setQuery({ lang: language, level: String(levelIn(save, language)) });
}

/**
 * Names the pack, and says from the start that a replay pays nothing. The campaign needs neither.
 * @param {Game} game
 */
function whereabouts({ app: { pack, t }, course: { base, date, place, title } }) {
  const name = date ? t("daily.title") : base !== pack && title;
  const parts = [name, place.kind === "replay" && t("level.replay")].filter(Boolean);
  return parts.length > 0 && el("p", { class: "whereabouts" }, parts.join(" · "));
}

/** @param {Game} game */
function topBar({ app, course: { back, date, number }, wallet, wheel }) {
  const { t } = app;
  const settings = () => showSettings(app, { links: [helpButton(wallet)] });
  const day = (/** @type {Intl.DateTimeFormatOptions} */ parts) =>
    date && dateText(date, app.locale, parts);
  return el(
    "div",
    { class: "bar" },
    el(
      "div",
      {},
      back === "title"
        ? iconButton("icon_home", t("home"), () => app.go(back))
        : iconButton("icon_back", t(date ? "daily.calendar" : "map.title"), () =>
            app.returnTo(back),
          ),
      iconButton("icon_settings", t("settings.title"), settings),
    ),
    el(
      "h1",
      {
        class: "counter",
        "aria-label": day({ dateStyle: "long" }) ?? t("title.play", { level: number }),
      },
      el("small", {}, day({ month: "short" }) ?? t("level.name")),
      el("span", {}, day({ day: "numeric" }) ?? String(number)),
    ),
    el("div", {}, wheel, wallet.purse.element),
  );
}

/** @param {import("../shell/app.js").App} app */
function allDone(app) {
  const { t } = app;
  return el(
    "div",
    { class: "panel all-done" },
    el("header", {}, el("h2", {}, t("level.all_done"))),
    el("div", { class: "dialog-body" }, hero("trophy"), el("p", {}, t("level.more_soon"))),
    el(
      "footer",
      {},
      button(t("home"), () => app.go("title")),
    ),
  );
}

/** A clicked button must not take the focus, or Space and Enter would press it again. */
function keepFocus(/** @type {MouseEvent} */ event) {
  if (event.target instanceof Element && event.target.closest("input, label")) return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
