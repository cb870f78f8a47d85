import { button, choiceRow } from "../../shell/controls.js";
import { el } from "../../shell/dom.js";
import { showSettings } from "../../shell/menu.js";
import { difficultyText } from "../game.js";
import { KEYBOARDS } from "../options.js";
import { showHelp } from "./help.js";

/** @typedef {import("../game.js").Game} Game */

/**
 * @param {Game} game
 * @param {(choice: "difficulty" | "keyboard") => void} changed
 */
export function showGameSettings(game, changed) {
  const { app, options, settings, t } = game;
  /**
   * @param {"difficulty" | "keyboard"} choice
   * @param {string[]} values
   */
  const row = (choice, values) =>
    choiceRow(
      t(`guess.${choice}`),
      values.map((value) => ({ value, label: t(`guess.${choice}.${value}`) })),
      options.current[choice],
      (value) => {
        options.set({ [choice]: value });
        changed(choice);
      },
    );
  const { donate } = settings.links;
  showSettings(app, {
    rows: [row("difficulty", Object.keys(settings.difficulties)), row("keyboard", KEYBOARDS)],
    links: [
      button(t("guess.help"), () => showHelp(game), "plain"),
      reportLink(game, "", "button plain"),
      donate && link(donate, t("guess.donate"), "button plain"),
    ],
  });
}

/** Says whether the player chose one. */
export async function chooseDifficulty(/** @type {Game} */ game) {
  const { app, options, settings, t } = game;
  const choices = Object.entries(settings.difficulties).map(([name, rules]) => {
    const traits = [
      rules.hints ? t("guess.trait.hints", { count: rules.hints }) : t("guess.trait.no_hints"),
      rules.wordList && t("guess.trait.list"),
      rules.strict && t("guess.trait.strict"),
      rules.seconds && t("guess.trait.seconds", { count: rules.seconds }),
    ];
    const pressed = String(name === options.current.difficulty);
    const onclick = () => dialog.close(name);
    return el(
      "button",
      { type: "button", class: "row guess-difficulty", "aria-pressed": pressed, onclick },
      el("b", {}, difficultyText(game, name)),
      el("span", {}, traits.filter(Boolean).join(" ")),
    );
  });
  const dialog = app.dialogs.show({ title: t("guess.difficulty"), body: choices });
  const difficulty = await dialog.closed;
  if (difficulty) options.set({ difficulty });
  return Boolean(difficulty);
}

/**
 * Null unless the studio has given an address.
 * @param {Game} game
 * @param {string} word
 */
export function reportLink({ content, settings, t }, word, className = "guess-note") {
  const href = settings.links.reportWord
    ?.replaceAll("{word}", encodeURIComponent(word))
    .replaceAll("{language}", content.language);
  return href ? link(href, t("guess.report"), className) : null;
}

/**
 * @param {string} href
 * @param {string} label
 * @param {string} className
 */
const link = (href, label, className) =>
  el("a", { href, class: className, target: "_blank", rel: "noopener" }, label);
