/** The levels most worth a second look. */

import { drawBoard } from "./board.js";
import { counted, el, figure, pager, section } from "./dom.js";

/** @typedef {import("./pack.js").Concern} Concern */

const GRAVE = ["fault", "banned word", "word unfit for boards"];

/** @param {import("./pack.js").Pack} pack */
export function concernsSection(pack) {
  const { concerns } = pack.content;
  if (!concerns.length) return section("Second look", "No level stands out.");

  const list = pager("concerns", 6, (/** @type {Concern} */ { level: number, reasons }) => {
    const level = pack.byNumber.get(number);
    return el(
      "a",
      { className: "card", href: pack.link(number) },
      level ? drawBoard(pack, level, isNamedIn(reasons)) : el("div"),
      el("div", "", el("h3", "", `Level ${number}`), reasonList(reasons.slice(0, 3))),
    );
  });
  const kinds = new Set(concerns.flatMap(({ reasons }) => reasons.map(([kind]) => kind)));
  const filters = ["all", ...kinds].map((kind) => {
    const matching = concerns.filter((c) => kind === "all" || c.reasons.some(([k]) => k === kind));
    const onclick = () => {
      for (const other of filters) other.ariaPressed = `${other === filter}`;
      list.show(matching);
    };
    const count = el("small", "", figure(matching.length));
    const filter = el("button", { className: "chip", onclick }, kind, count);
    return filter;
  });
  filters[0].click();
  return section(
    "Second look",
    `${counted(concerns.length, "level")}, the most pressing first.`,
    el("div", "chips", ...filters),
    list.element,
  );
}

/** @param {Concern["reasons"]} reasons */
export const reasonList = (reasons) =>
  el(
    "ul",
    "reasons",
    ...reasons.map(([kind, text]) =>
      el("li", GRAVE.includes(kind) ? "grave" : "", el("b", "", kind), " ", text),
    ),
  );

/** @param {Concern["reasons"]} reasons */
export function isNamedIn(reasons) {
  const named = new Set(reasons.flatMap(([, text]) => text.split(/[\s,.;:]+/)));
  return (/** @type {import("./pack.js").Word} */ word) => named.has(word.text);
}
