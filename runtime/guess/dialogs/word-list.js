import { el, fill } from "../../shell/dom.js";
import { WORD_LENGTH } from "../rules/round.js";

/**
 * Lists every valid guess by its first letter. Gives the word that the player picks, or "".
 * @param {import("../game.js").Game} game
 * @param {import("../rules/round.js").Round} round
 */
export function pickFromWordList({ app, content, t, words }, { typed }) {
  const letters = [...app.pack.manifest.alphabet.upper];
  const guesses = [...words.ids.keys()].filter((word) => word.length === WORD_LENGTH);
  // The pack's own alphabet gives the order: Ç follows C, and Ñ follows N.
  const sortKey = (/** @type {string} */ word) =>
    [...word].reduce((key, letter) => key * letters.length + letters.indexOf(letter), 0);
  const list = el("div", { class: "guess-list", lang: content.language });
  const show = (/** @type {string} */ first) => {
    for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.textContent === first));
    const found = guesses
      .filter((word) => word[0] === first)
      .sort((a, b) => sortKey(a) - sortKey(b));
    fill(list, ...found.map((word) => plainButton(word, () => dialog.close(word))));
    list.scrollTop = 0;
  };
  const firsts = letters.filter((letter) => guesses.some((word) => word[0] === letter));
  const tabs = firsts.map((letter) => plainButton(letter, () => show(letter)));
  const dialog = app.dialogs.show({
    title: t("guess.list"),
    body: [el("div", { class: "guess-letters" }, ...tabs), list],
  });
  show(firsts.includes(typed[0]) ? typed[0] : firsts[0]);
  return dialog.closed;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
const plainButton = (label, onclick) => el("button", { type: "button", onclick }, label);
