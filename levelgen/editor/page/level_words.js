/** A level's words: those on its board, and those that could be. */

import { el } from "../../review/report/page/dom.js";
import { longestFirst } from "../../review/report/page/pack.js";
import { scoreLegend, shade, wordChip } from "../../review/report/page/scores.js";
import { showWord } from "./word.js";

/**
 * @param {import("./level_editor.js").LevelEditor} editor
 * @param {import("../../review/report/page/pack.js").Word[]} onBoard
 * @param {import("./api.js").Details} details
 * @param {(word: string) => void} choose
 */
export function wordLists(editor, onBoard, { bonus, leftOut, locked, cannotAdd }, choose) {
  const words = onBoard
    .sort((a, b) => longestFirst(a.text, b.text))
    .map(({ text, score, levels }) => {
      const note = locked.includes(text) ? "locked" : `${levels.length}`;
      const chip = wordChip(text, score, note, () => choose(text));
      chip.dataset.name = text;
      return chip;
    });
  const offer = (/** @type {[string, number | null]} */ [word, score]) => {
    if (!shade(score) || word in cannotAdd) {
      const chip = wordChip(word, score, "", () => showWord(editor.bench, word));
      return Object.assign(chip, { title: cannotAdd[word] ?? "This is a bonus word only." });
    }
    const chip = wordChip(word, score, "+", () => editor.change("lay_out", { add: word }));
    chip.dataset.name = word; // Once it is on the board, its chip there gets the focus.
    return Object.assign(chip, { ariaLabel: `Add ${word}` });
  };
  const sorted = [...bonus].sort(([a], [b]) => longestFirst(a, b));
  const isTried = (/** @type {string} */ word) => leftOut.includes(word) && !(word in cannotAdd);
  const tried = sorted.filter(([word]) => isTried(word));
  const others = sorted.filter(([word]) => !isTried(word));
  const shades = [...onBoard.map(({ score }) => score), ...bonus.map(([, score]) => score)].map(
    shade,
  );
  return [
    el("h3", "", `Words (${words.length}), and their uses`),
    el("div", "chips", ...words),
    el("h3", "", `Everyday words left out (${tried.length})`),
    el("div", "chips", ...tried.map(offer)),
    el("h3", "", `Other bonus words (${others.length})`),
    el("div", "chips bonus-words", ...others.map(offer)),
    scoreLegend([...new Set(shades)].sort()),
  ];
}
