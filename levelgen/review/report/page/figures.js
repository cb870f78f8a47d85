/** The pack in numbers. */

import { el, figure, section } from "./dom.js";

/** @param {import("./pack.js").Pack} pack */
export function summary({ content }) {
  const { figures, faults, released, concerns, tiers } = content;
  const faultCount = figures.faults ?? faults.length;
  /** @type {[string, number | null | undefined, string?][]} */
  const tiles = [
    ["Levels", figures.levels],
    ["Released", released],
    ["Faults", faultCount, faultCount ? "grave" : "fine"],
    ["Second look", concerns.length],
    ["Board words", figures.distinct_board_words],
    ["Dials", figures.distinct_dials],
  ];
  return el(
    "div",
    "summary",
    el(
      "dl",
      "tiles",
      ...tiles.map(([name, value, className]) => definition(name, value ?? 0, className)),
    ),
    faults.length > 0 && el("ul", "notice grave", ...faults.map((fault) => el("li", "", fault))),
    !tiers.length &&
      el("p", "notice", "This language has no definitions here, so no tiers and no word scores."),
  );
}

/** @param {import("./pack.js").Pack} pack */
export function figuresSection({ content }) {
  const rows = Object.entries(content.figures).map(
    ([name, value]) => value !== null && definition(name.replaceAll("_", " "), value),
  );
  const lead =
    "As levelgen check prints them. Late means from level 1,001 on. A gap is the distance " +
    "between two uses.";
  return section("Figures", lead, el("dl", "figures", ...rows));
}

/**
 * @param {string} name
 * @param {number} value
 */
const definition = (name, value, className = "") =>
  el("div", className, el("dt", "", name), el("dd", "", figure(value)));
