import { helpButton } from "./connect/dialogs/help.js";
import { keepLevelsAhead } from "./connect/levels.js";
import { chapterAt, chaptersOf } from "./connect/rules/chapters.js";
import { levelIn } from "./connect/rules/save.js";
import { openWallet, wheelButton } from "./connect/view/bar.js";
import { packCards } from "./connect/view/cards.js";
import { setBackdrop, titleScene } from "./shell/backdrop.js";
import { button, iconButton } from "./shell/controls.js";
import { el, loadStyles } from "./shell/dom.js";
import { installButton } from "./shell/install.js";
import { showSettings } from "./shell/menu.js";
import { seasonOf } from "./shell/season.js";
import { sprite } from "./shell/sprites.js";

/** @type {import("./shell/app.js").ScreenModule["open"]} */
export async function open(app, signal) {
  const { pack, t } = app;
  const wallet = openWallet(app, signal);
  const level = levelIn(wallet.progress.save, pack.language);
  keepLevelsAhead(app, signal);
  const season = seasonOf(new Date());
  setBackdrop(titleScene());
  await loadStyles("connect/cards.css");
  const chapter = chapterAt(chaptersOf(pack.manifest), level).name;
  const label =
    level > pack.manifest.levels
      ? t("level.all_done")
      : [
          sprite("icon_play"),
          el("span", {}, t("title.play", { level }), chapter && el("small", {}, chapter)),
        ];
  const play = button(label, () => app.go("connect"));
  const map = button(
    el("img", { src: "art/map.svg", alt: t("map.title") }),
    () => app.go("map"),
    "plain",
  );
  const element = el(
    "div",
    { class: "title" },
    el(
      "header",
      { class: "bar" },
      iconButton("icon_settings", t("settings.title"), () =>
        showSettings(app, { links: [helpButton(wallet)] }),
      ),
      el("div", {}, wheelButton(wallet, signal), wallet.purse.element),
    ),
    el(
      "hgroup",
      {},
      app.site.game?.logo
        ? el(
            "h1",
            { class: "own-logo" },
            el("img", { src: app.site.game.logo, alt: t("app.name") }),
          )
        : logo(t("app.name"), app.locale),
      season !== "default" && el("p", { class: "greeting" }, t(`title.${season}`)),
    ),
    el(
      "nav",
      {},
      packCards(wallet, signal),
      el("div", { class: "campaign" }, play, map),
      pack.has("guess/answers.json") &&
        button(t("title.guess"), () => app.go("guess"), "secondary"),
      installButton(app, signal),
    ),
  );
  return { element, isAtRest: true };
}

/**
 * The game's name in tiles, a row for each word.
 * @param {string} name
 * @param {string} locale
 */
function logo(name, locale) {
  const words = name.toLocaleUpperCase(locale).split(" ");
  let place = 0;
  const tile = (/** @type {string} */ letter) => el("b", { style: { "--place": place++ } }, letter);
  const rows = words.map((word) => el("span", { "aria-hidden": "true" }, ...[...word].map(tile)));
  const letters = Math.max(...words.map((word) => word.length));
  return el("h1", { class: "logo", "aria-label": name, style: { "--letters": letters } }, ...rows);
}
