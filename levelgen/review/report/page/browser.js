/** Every board, searchable by word or number. */

import { drawBoard } from "./board.js";
import { counted, el, fill, pager, section } from "./dom.js";
import { wordChip } from "./scores.js";

/** @typedef {import("./pack.js").Level} Level */

const MOST_SUGGESTIONS = 12;

/** @param {import("./pack.js").Pack} pack */
export function boardBrowser(pack) {
  /** @type {Set<import("./pack.js").Word>} */
  let marked = new Set();
  const status = el("p", { className: "quiet", role: "status" });
  const suggestions = el("div", "chips");
  const input = el("input", {
    type: "search",
    ariaLabel: "Word or level number",
    placeholder: "Word or level number",
    spellcheck: false,
    oninput: update,
  });
  const list = pager("boards", 12, (/** @type {Level} */ level) =>
    el(
      "a",
      { className: "card", href: pack.link(level.number) },
      el("h3", pack.reasons.has(level.number) ? "flagged" : "", `Level ${level.number}`),
      el("p", "quiet", `${level.dial} · ${Math.round(level.difficulty)}`),
      drawBoard(pack, level, (word) => marked.has(word)),
    ),
  );

  function update() {
    const query = pack.capitals(input.value);
    const digits = /^(?:#|LEVEL)?\s*(\d[\d,. ]*)$/.exec(query)?.[1].replace(/\D/g, "");
    marked = new Set();
    fill(suggestions, []);
    if (digits) status.textContent = showNumber(Number(digits));
    else if (query) status.textContent = showWord(query);
    else {
      list.show(pack.levels);
      status.textContent = "";
    }
  }

  /** @param {number} number */
  function showNumber(number) {
    const at = pack.levels.findIndex((level) => level.number === number);
    list.show(at < 0 ? [] : pack.levels, Math.max(at, 0));
    if (at >= 0) return `From level ${number} on.`;
    return pack.reasons.has(number)
      ? `Level ${number} cannot be read.`
      : `There is no level ${number}.`;
  }

  /** @param {string} query */
  function showWord(query) {
    const starting = pack.words.filter(({ key }) => key.startsWith(query));
    const exact = starting.filter(({ key }) => key === query);
    const isBonus = !exact.length && pack.content.otherWords.includes(query);
    marked = new Set(exact.length || isBonus ? exact : starting);
    const levels = [...new Set([...marked].flatMap((word) => word.levels))];
    list.show(levels.sort((a, b) => a.number - b.number));
    const longer = starting.filter(({ key }) => key !== query).slice(0, MOST_SUGGESTIONS);
    fill(
      suggestions,
      longer.map((w) => wordChip(w.text, w.score, `${w.levels.length}`, () => search(w.text))),
    );
    const boards = counted(levels.length, "board");
    if (exact.length) return `${query} is on ${boards}.`;
    if (isBonus) return `${query} is in the word list, but on no board.`;
    if (levels.length) return `Words that start with ${query} are on ${boards}.`;
    return `${query} is on no board.`;
  }

  /** @param {string} text */
  function search(text) {
    input.value = text;
    update();
    element.scrollIntoView();
  }

  const lead = "Each level with its dial and difficulty. Open one for its words and bonus words.";
  const element = section(
    "Boards",
    lead,
    el("div", "search", input, status),
    suggestions,
    list.element,
  );
  update();
  return { element, search };
}
