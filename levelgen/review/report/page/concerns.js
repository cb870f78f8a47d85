/** The levels most worth a second look. */

import { currentPlace, notePlace } from "./address.js";
import { drawBoard } from "./board.js";
import { counted, el, figure, levelLink, pager, section } from "./dom.js";

/** @typedef {import("./pack.js").Concern} Concern */

const GRAVE = ["fault", "banned word", "word unfit for boards"];
const [ALL, NOT_SEEN] = ["all", "not seen"];

/**
 * @param {import("./pack.js").Pack} pack
 * @returns {import("./browser.js").LevelList}
 */
export function concernsSection(pack) {
  const { concerns } = pack.content;
  const list = pager("concerns", 6, (/** @type {Concern} */ { level: number, reasons }) => {
    const level = pack.byNumber.get(number);
    const isSeen = pack.seen.has(number);
    const title = el("h3", "", `Level ${number}`, isSeen && el("small", "", " ✓ seen"));
    return levelLink(
      number,
      "look",
      isSeen ? "card seen" : "card",
      level ? drawBoard(pack, level, isNamedIn(reasons)) : el("div"),
      el("div", "", title, reasonList(reasons.slice(0, 3))),
    );
  });
  const matching = (/** @type {string} */ kind) =>
    concerns.filter(({ level, reasons }) =>
      kind === NOT_SEEN ? !pack.seen.has(level) : kind === ALL || reasons.some(([k]) => k === kind),
    );
  const kinds = [
    ALL,
    ...(pack.seen.size ? [NOT_SEEN] : []),
    ...new Set(concerns.flatMap(({ reasons }) => reasons.map(([kind]) => kind))),
  ];
  const filters = kinds.map((kind) => {
    const onclick = () => {
      notePlace({ reason: kind === ALL ? "" : kind });
      follow();
    };
    const count = el("small", "", figure(matching(kind).length));
    return el("button", { className: "chip", onclick }, kind, count);
  });
  let chosen = "";

  function follow() {
    const kind = kinds.find((kind) => kind === currentPlace().reason) ?? ALL;
    if (kind === chosen) return;
    chosen = kind;
    filters.forEach((filter, at) => (filter.ariaPressed = `${kinds[at] === kind}`));
    list.show(matching(kind));
  }

  follow();
  const lead = `${counted(concerns.length, "level")}, the most pressing first.`;
  return {
    element: concerns.length
      ? section("Second look", lead, el("div", "chips", ...filters), list.element)
      : section("Second look", "No level stands out."),
    follow,
    numbers: () => matching(chosen).map(({ level }) => level),
    name: () => (chosen === ALL ? "for a second look" : `for “${chosen}”`),
    reveal: (number) => list.reveal(({ level }) => level === number),
  };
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
