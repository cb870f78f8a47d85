import { host } from "../host.js";
import { button, choiceRow, switchRow } from "./controls.js";
import { el } from "./dom.js";
import { showSave } from "./save-dialog.js";

/** @typedef {import("./app.js").App} App */

/**
 * The settings dialog: the shared switches, between a game's own rows and links.
 * @param {App} app
 * @param {{rows?: import("./dom.js").Child[], links?: import("./dom.js").Child[]}} [extras]
 */
export function showSettings(app, { rows = [], links = [] } = {}) {
  const { t, preferences } = app;
  const languages = app.site.languages.map(({ code, name }) => ({ value: code, label: name }));
  const switches = /** @type {const} */ (["sound", "animations", "contrast"]).map((name) =>
    switchRow(t(`settings.${name}`), preferences.current[name], (on) => {
      preferences.set({ [name]: on });
      app.sound.play("tap");
    }),
  );
  const dialog = app.dialogs.show({
    title: t("settings.title"),
    body: [
      ...rows,
      languages.length > 1 &&
        choiceRow(t("settings.language"), languages, app.pack.language, async (code) => {
          await app.switchLanguage(code);
          dialog.close(); // also if the player chose to stay, as it shows the other language
        }),
      ...switches,
      el(
        "div",
        { class: "links" },
        ...links,
        // A host that stores the saves is an app, whose web view cannot download a file.
        !app.preview && !host.storage && button(t("save.title"), () => showSave(app), "plain"),
        ...(app.isForChildren ? [] : waysOut(app)),
        app.pack.has("credits.txt") &&
          button(t("settings.credits"), () => showCredits(app), "plain"),
      ),
    ],
  });
  return dialog;
}

/**
 * The buttons that lead out of the game: to the store, the studio's pages and the advertisers'.
 * @param {App} app
 */
function waysOut({ site, t }) {
  const mail = host.supportEmail && { support: `mailto:${host.supportEmail}` };
  const links = Object.entries({ ...mail, ...site.game?.links }).map(([name, href]) => {
    const target = href.startsWith("mailto:") ? null : "_blank";
    return el("a", { class: "button plain", href, target }, t(`settings.${name}`));
  });
  return [
    host.rate && button(t("settings.rate"), () => host.rate?.(), "plain"),
    ...links,
    host.showAdChoices && button(t("settings.ad_choices"), () => host.showAdChoices?.(), "plain"),
  ];
}

/** Asks at first launch. The browser's own language comes first. */
export function askLanguage(/** @type {App} */ app, /** @type {string} */ likely) {
  const actions = [...app.site.languages]
    .sort((a, b) => Number(b.code === likely) - Number(a.code === likely))
    .map(({ code, name }) => ({
      label: el("span", { lang: code }, name),
      value: code,
      kind: /** @type {"primary" | "secondary"} */ (code === likely ? "primary" : "secondary"),
    }));
  return app.dialogs.show({ title: app.t("language.choose"), actions, dismissible: false }).closed;
}

/** @param {App} app */
async function showCredits({ dialogs, pack, t }) {
  const text = await pack.text("credits.txt").catch(() => t("error.offline"));
  // The file is wrapped and ruled for a terminal.
  const flowing = text.replace(/\n[=-]{4,} *(?=\n)/g, "").replace(/(\S) *\n *(?=\S)/g, "$1 ");
  dialogs.show({
    title: t("settings.credits"),
    body: el("pre", { lang: "en", tabindex: 0 }, flowing),
  });
}
