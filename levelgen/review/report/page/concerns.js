/** The levels most worth a second look. */

import { currentPlace, notePlace } from "./address.js";
import { drawBoard } from "./board.js";
import { counted, el, figure, levelLink, pager, section } from "./dom.js";

/** @typedef {import("./pack.js").Concern} Concern */

const GRAVE = ["fault", "banned word", "word unfit for boards"];
const [ALL, SEEN] = ["all", "seen"];
/** Where each list's page starts, so that it stays when the pack is drawn again. */
const pageStarts = new Map();

/**
 * @param {import("./pack.js").Pack} pack
 * @returns {import("./browser.js").LevelList}
 */
export function concernsSection(pack) {
  const { unseen, content } = pack;
  const seen = content.concerns.filter(({ level }) => pack.seen.has(level));
  let chosen = "";
  const listName = () => `${content.language}/${chosen}`;
  const list = pager(
    "concerns",
    6,
    (/** @type {Concern} */ concern) => concernCard(pack, concern),
    (start) => pageStarts.set(listName(), start),
  );
  const matching = (/** @type {string} */ kind) => {
    if (kind === SEEN) return seen;
    return unseen.filter(({ reasons }) => kind === ALL || reasons.some(([own]) => own === kind));
  };
  const kinds = [ALL, ...new Set(unseen.flatMap(({ reasons }) => reasons.map(([kind]) => kind)))];
  if (seen.length) kinds.push(SEEN);
  const filters = kinds.map((kind) => {
    const onclick = () => {
      notePlace({ reason: kind === ALL ? "" : kind });
      follow();
    };
    const count = el("small", "", figure(matching(kind).length));
    return el("button", { className: "chip", onclick }, kind, count);
  });

  function follow() {
    const kind = kinds.find((kind) => kind === currentPlace().reason) ?? ALL;
    if (kind === chosen) return;
    chosen = kind;
    filters.forEach((filter, at) => (filter.ariaPressed = `${kinds[at] === kind}`));
    list.show(matching(kind), pageStarts.get(listName()));
  }

  follow();
  const lead = unseen.length
    ? `${counted(unseen.length, "level")}, the most pressing first. One that is seen leaves the list.`
    : "Every level that stands out has been seen.";
  return {
    element: content.concerns.length
      ? section("Second look", lead, el("div", "chips", ...filters), list.element)
      : section("Second look", "No level stands out."),
    follow,
    numbers: () => matching(chosen).map(({ level }) => level),
    name: () => (chosen === ALL ? "for a second look" : `for “${chosen}”`),
    reveal: (number) => list.reveal(({ level }) => level === number),
  };
}

/**
 * @param {import("./pack.js").Pack} pack
 * @param {Concern} concern
 */
function concernCard(pack, { level: number, reasons }) {
  const level = pack.byNumber.get(number);
  return levelLink(
    number,
    "look",
    "card",
    level ? drawBoard(pack, level, isNamedIn(reasons)) : el("div"),
    el("div", "", el("h3", "", pack.titleOf(number)), reasonList(reasons.slice(0, 3))),
  );
}

/**
 * @param {Concern["reasons"]} reasons
 * @param {(kind: string, text: string) => Node} [remedy]
 */
export const reasonList = (reasons, remedy) =>
  el(
    "ul",
    "reasons",
    ...reasons.map(([kind, text]) =>
      el(
        "li",
        GRAVE.includes(kind) ? "grave" : "",
        el("b", "", kind),
        " ",
        text,
        remedy?.(kind, text),
      ),
    ),
  );

/** @param {Concern["reasons"]} reasons */
export function isNamedIn(reasons) {
  const named = new Set(reasons.flatMap(([, text]) => text.split(/[\s,.;:]+/)));
  return (/** @type {string} */ word) => named.has(word);
}
