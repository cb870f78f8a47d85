/** One level in full, in the dialog. */

import { drawBoard } from "./board.js";
import { isNamedIn, reasonList } from "./concerns.js";
import { button, el } from "./dom.js";
import { longestFirst, tierName } from "./pack.js";
import { scoreLegend, shade, wordChip } from "./scores.js";

/**
 * @param {import("./pack.js").Pack} pack
 * @param {number} number
 * @param {{close: () => void, search: (word: string) => void}} actions
 */
export function levelView(pack, number, { close, search }) {
  const level = pack.byNumber.get(number);
  const reasons = pack.reasons.get(number) ?? [];
  const step = (/** @type {string} */ label, /** @type {number} */ to) =>
    Object.assign(
      button(label, () => location.replace(pack.link(to))),
      { disabled: !pack.byNumber.has(to) && !pack.reasons.has(to) },
    );
  const top = el(
    "div",
    "top",
    el("h2", { id: "level-title" }, `Level ${number}`),
    step("Previous", number - 1),
    step("Next", number + 1),
    button("Close", close),
  );
  if (!level) return el("div", "", top, reasonList(reasons));

  const words = pack.wordsOf(level).sort((a, b) => longestFirst(a.text, b.text));
  const bonus = pack.bonusWords(level);
  const tier = pack.tierOf(number);
  const facts = [
    `Dial ${level.dial}`,
    `${level.width} × ${level.height}`,
    `difficulty ${Math.round(level.difficulty)}`,
    tier && `tier ${tierName(tier)}`,
    number <= pack.content.released ? "released" : "not released",
  ];
  const chips = words.map(({ text, score, levels }) =>
    wordChip(text, score, `${levels.length}`, () => search(text)),
  );
  const details = el(
    "div",
    "",
    reasonList(reasons),
    el("h3", "", `Words (${words.length}), and their uses`),
    el("div", "chips", ...chips),
    scoreLegend([...new Set(words.map((word) => shade(word.score)))].sort()),
    el("h3", "", `Bonus words (${bonus.length})`),
    el("p", "bonus", bonus.join(" ")),
  );
  return el(
    "div",
    "",
    top,
    el("p", "quiet", facts.filter(Boolean).join(" · ")),
    el("div", "halves", drawBoard(pack, level, isNamedIn(reasons)), details),
  );
}
