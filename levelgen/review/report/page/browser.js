/** Every board, searchable by word, number or date. */

import { currentPlace, notePlace } from "./address.js";
import { drawBoard } from "./board.js";
import { levelsOnDate } from "./dates.js";
import { counted, el, fill, levelLink, pager, section } from "./dom.js";
import { unaccented } from "./pack.js";
import { wordChip } from "./scores.js";

/**
 * @typedef {import("./pack.js").Level} Level
 *
 * @typedef {object} LevelList A section whose levels can be stepped through.
 * @property {HTMLElement} element
 * @property {() => void} follow Shows what the address asks for.
 * @property {() => number[]} numbers
 * @property {() => string} name For after "3 of 12".
 * @property {(number: number) => void} reveal Turns to this level, and gives it the focus.
 * @property {(word: string) => boolean} [isMarked]
 */

const MOST_SUGGESTIONS = 12;

/**
 * @param {import("./pack.js").Pack} pack
 * @param {(number: number, from: string) => void} open
 * @returns {LevelList}
 */
export function boardBrowser(pack, open) {
  /** @type {Set<string>} */
  let marked = new Set();
  /** @type {Level[]} */
  let found = [];
  let first = 0;
  const status = el("p", { className: "quiet", role: "status" });
  const suggestions = el("div", "chips");
  const { start } = pack.content;
  const label = start ? "Word, level number or date" : "Word or level number";
  const input = el("input", {
    type: "search",
    ariaLabel: label,
    placeholder: label,
    spellcheck: false,
    value: currentPlace().search,
    oninput: () => search(input.value),
    onkeydown(event) {
      if (event.key !== "Enter" || !input.value.trim() || !first) return;
      event.preventDefault(); // or the key would also press the dialog's first button
      open(first, "boards");
    },
  });
  const list = pager("boards", 12, (/** @type {Level} */ level) =>
    levelLink(
      level.number,
      "boards",
      "card",
      el("h3", pack.flagged.has(level.number) ? "flagged" : "", pack.titleOf(level.number)),
      el("p", "quiet", `${level.dial} · ${Math.round(level.difficulty)}`),
      drawBoard(pack, level, (word) => marked.has(word)),
    ),
  );

  function update() {
    const query = pack.capitals(input.value);
    const digits = /^(?:#|LEVEL)?\s*(\d[\d,. ]*)$/.exec(query)?.[1].replace(/\D/g, "");
    marked = new Set();
    fill(suggestions, []);
    const onDate = start && levelsOnDate(start, pack.numbers, input.value);
    if (onDate) status.textContent = showDays(onDate);
    else if (digits) status.textContent = showNumber(Number(digits));
    else if (query) status.textContent = showWord(query);
    else {
      list.show((found = pack.levels));
      status.textContent = "";
    }
  }

  /** @param {number[]} numbers */
  function showDays(numbers) {
    list.show((found = numbers.flatMap((number) => pack.byNumber.get(number) ?? [])));
    first = found[0]?.number ?? 0;
    return first
      ? `${counted(found.length, "day")}. Enter opens the first.`
      : "No level has that date.";
  }

  /** @param {number} number */
  function showNumber(number) {
    const at = pack.levels.findIndex((level) => level.number === number);
    list.show((found = at < 0 ? [] : pack.levels), Math.max(at, 0));
    first = pack.has(number) ? number : 0;
    if (at >= 0) return `From level ${number} on. Enter opens it.`;
    return first ? `Level ${number} cannot be read.` : `There is no level ${number}.`;
  }

  /** @param {string} query */
  function showWord(query) {
    const starting = pack.words.filter(({ key }) => key.startsWith(query));
    const exact = starting.filter(({ key }) => key === query);
    const isBonus = !exact.length && pack.content.otherWords.includes(query);
    const shown = exact.length || isBonus ? exact : starting;
    marked = new Set(shown.map((word) => word.text));
    found = [...new Set(shown.flatMap((word) => word.levels))].sort((a, b) => a.number - b.number);
    first = found[0]?.number ?? 0;
    list.show(found);

    // A keyboard may lack the language's letters: KITAP is how KİTAP gets typed.
    const plain = unaccented(query);
    const alike = pack.words.filter((word) => word.plain.startsWith(plain) && word.key !== query);
    const others = pack.content.otherWords.filter(
      (word) => word.length === query.length && word !== query && unaccented(word) === plain,
    );
    const offers = [
      ...alike.filter((word) => word.plain === plain),
      ...others.map((text) => ({ text, score: null, levels: [] })),
      ...alike.filter((word) => word.plain !== plain),
    ].slice(0, MOST_SUGGESTIONS);
    fill(
      suggestions,
      offers.map((w) => wordChip(w.text, w.score, `${w.levels.length}`, () => search(w.text))),
    );
    const boards = counted(found.length, "board");
    if (exact.length) return `${query} is on ${boards}.`;
    if (isBonus) return `${query} is in the word list, but on no board.`;
    if (found.length) return `Words that start with ${query} are on ${boards}.`;
    return `${query} is on no board.${offers.length ? ` Did you mean ${offers[0].text}?` : ""}`;
  }

  /** @param {string} text */
  function search(text) {
    if (input.value !== text) input.value = text;
    notePlace({ search: text });
    update();
  }

  const lead = "Each level with its dial and difficulty. Open one for its words and bonus words.";
  const controls = el("div", "search", input, status);
  update();
  return {
    element: section("Boards", lead, controls, suggestions, list.element),
    follow: () => input.value !== currentPlace().search && search(currentPlace().search),
    numbers: () => (found === pack.levels ? pack.numbers : found.map((level) => level.number)),
    name: () => `for ${pack.capitals(input.value)}`,
    reveal: (number) => list.reveal((level) => level.number === number),
    isMarked: (word) => marked.has(word),
  };
}
