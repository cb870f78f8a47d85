/** How often words return, and how hard they are. */

import { counted, el, figure, largest, pager, section, sized } from "./dom.js";
import { tierName } from "./pack.js";
import { SCORE_NAMES, scoreLegend, shade, wordChip } from "./scores.js";

/** @typedef {import("./pack.js").Pack} Pack */
/** @typedef {import("./pack.js").Word} Word */

const USE_STEPS = [1, 2, 3, 5, 10, 20, 40, 80, 160, 320, 640, 1280];

/**
 * @param {Pack} pack
 * @param {(word: string) => void} search
 */
export function wordsSection(pack, search) {
  const mostUsed = pager("chips", 20, (/** @type {Word} */ { text, score, levels }) =>
    wordChip(text, score, figure(levels.length), () => search(text)),
  );
  mostUsed.show([...pack.words].sort((a, b) => b.levels.length - a.levels.length));
  const reuse = el(
    "div",
    "",
    el("h3", "", "Word reuse"),
    reuseTable(pack),
    el("h3", "", "Most used"),
    mostUsed.element,
  );
  return section(
    "Words",
    `${counted(pack.words.length, "different word")} on the boards.`,
    el("div", "halves", reuse, scoreMix(pack)),
  );
}

/** @param {Pack} pack */
function reuseTable({ words }) {
  const uses = words.map((word) => word.levels.length);
  const most = largest(uses);
  const rows = USE_STEPS.filter((from) => from <= most).map((from, at, steps) => {
    const to = (steps[at + 1] ?? most + 1) - 1;
    const label = from === to ? counted(from, "board") : `${from}–${to} boards`;
    return { label, count: uses.filter((n) => from <= n && n <= to).length };
  });
  const top = largest(rows.map(({ count }) => count));
  return chartTable(
    rows.map(({ label, count }) => [
      label,
      [sized(el("span", "part"), (0.8 * count) / top), el("small", "", figure(count))],
    ]),
  );
}

/** @param {Pack} pack */
function scoreMix(pack) {
  if (!pack.tiers.length) return null;
  const seen = [...new Set(pack.words.map((word) => shade(word.score)))].sort();
  const table = chartTable(
    pack.tiers.map((tier) => {
      const words = pack.levelsOf(tier).flatMap((level) => pack.wordsOf(level));
      const parts = seen.map((at) => {
        const share = words.filter((word) => shade(word.score) === at).length / words.length || 0;
        const label = `${Math.round(100 * share)}%`;
        const properties = {
          className: `part score-${at}`,
          title: `${SCORE_NAMES[at]}: ${label}`,
        };
        return sized(el("span", properties, share >= 0.14 && label), share);
      });
      return [tierName(tier), parts];
    }),
  );
  return el("div", "", el("h3", "", "Score mix of each tier"), table, scoreLegend(seen));
}

/** @param {[label: string, parts: HTMLElement[]][]} rows */
const chartTable = (rows) =>
  el(
    "table",
    "chart",
    ...rows.map(([label, parts]) =>
      el("tr", "", el("th", { scope: "row" }, label), el("td", "", el("div", "", ...parts))),
    ),
  );
