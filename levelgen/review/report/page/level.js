/** One level in full, in the dialog. */

import { drawBoard } from "./board.js";
import { isNamedIn, reasonList } from "./concerns.js";
import { button, el, figure, percent } from "./dom.js";
import { longestFirst, tierName } from "./pack.js";
import { expected, resultsLine } from "./players.js";
import { scoreLegend, shade, wordChip } from "./scores.js";
import { termList } from "./terms.js";

/** @typedef {import("./pack.js").Pack} Pack */

/**
 * The frame around a level, which steps through the levels of `trail`.
 * @param {Pack} pack
 * @param {number} number
 * @param {HTMLElement} body
 * @param {{trail: number[], trailName: string, open: (to: number) => void, close: () => void}} way
 */
export function levelView(pack, number, body, { trail, trailName, open, close }) {
  const at = trail.indexOf(number);
  const step = (/** @type {string} */ label, /** @type {number | undefined} */ to) =>
    Object.assign(
      button(label, () => to && open(to)),
      { disabled: !to },
    );
  const top = el(
    "div",
    "top",
    el("h2", { id: "level-title" }, pack.titleOf(number)),
    trailName && el("span", "quiet", `${figure(at + 1)} of ${figure(trail.length)} ${trailName}`),
    step("Previous", trail[at - 1]),
    step("Next", trail[at + 1]),
    button("Close", close),
  );
  return el("div", "", top, body);
}

/**
 * @param {Pack} pack
 * @param {number} number
 * @param {{isSearched: (word: string) => boolean, search: (word: string) => void}} searching
 * @returns {HTMLElement}
 */
export function levelDetails(pack, number, { isSearched, search }) {
  const level = pack.byNumber.get(number);
  const reasons = pack.reasons.get(number) ?? [];
  if (!level) return reasonList(reasons);

  const words = pack.wordsOf(level).sort((a, b) => longestFirst(a.text, b.text));
  const bonus = pack.bonusWords(level);
  const leftOut = pack.content.leftOut[number] ?? [];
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
    leftOut.length > 0 && el("h3", "", `Everyday words left out (${leftOut.length})`),
    leftOut.length > 0 && el("p", "left-out", leftOut.join(" ")),
    el("h3", "", `Bonus words (${bonus.length})`),
    el("p", "bonus", bonus.join(" ")),
  );
  const isMarked = words.some(({ text }) => isSearched(text)) ? isSearched : isNamedIn(reasons);
  return el(
    "div",
    "stack",
    levelFacts(pack, level),
    el("div", "halves", drawBoard(pack, level, isMarked), details),
  );
}

/**
 * @param {Pack} pack
 * @param {import("./pack.js").Level} level
 * @param {...(string | null | false)} more
 */
export function levelFacts(pack, { number, dial, width, height, difficulty, play }, ...more) {
  const tier = pack.tierOf(number);
  const [, , stickingWord, hitRate] = play;
  const { seconds, hints } = expected(pack, play);
  const facts = [
    `Dial ${dial}`,
    `${width} × ${height}`,
    `difficulty ${Math.round(difficulty)}`,
    tier && `tier of levels ${tierName(tier)}`,
    number <= pack.content.released ? "released" : "not released",
    hitRate !== null && `hit rate ${percent(hitRate)}`,
    ...more,
  ];
  const results = resultsLine(pack, number);
  const lines = el(
    "p",
    "quiet",
    facts.filter(Boolean).join(" · "),
    el("br"),
    `Expect about ${seconds} seconds and ${hints.toFixed(2)} hints. Players will stick on ${stickingWord}.`,
    results && el("br"),
    results,
  );
  return el("div", "", lines, termList());
}
