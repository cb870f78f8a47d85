/** Levels that could take this one's place. */

import { drawWords } from "../../review/report/page/board.js";
import { button, counted, el, percent } from "../../review/report/page/dom.js";

/** @typedef {import("./api.js").Candidate} Candidate */

/**
 * @param {string} aim
 * @param {Candidate[]} candidates
 * @param {Candidate} present
 * @param {{take: (candidate: Candidate) => void, more: () => void, close: () => void}} actions
 */
export function candidatesPanel(aim, candidates, present, { take, more, close }) {
  const cards = candidates.map((candidate) => {
    const { dial, placed, difficulty, coverage, hitRate, conflicts } = candidate;
    const change = Math.round(difficulty) - Math.round(present.difficulty);
    const signed = `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
    const rules = new Set(conflicts.map((text) => text.split(":")[0]));
    return el(
      "button",
      { className: "card", title: conflicts.join("\n"), onclick: () => take(candidate) },
      el("b", "", dial),
      el("small", "", `difficulty ${Math.round(difficulty)} (${signed})`),
      el("small", "", `hit rate ${percent(hitRate)}`),
      el("small", "", `coverage ${percent(coverage)}`),
      el("small", "", counted(placed.length, "word")),
      drawWords(candidate),
      rules.size > 0 && el("small", "caution", `outside the tier's ${[...rules].join(", ")}`),
    );
  });
  const title = el(
    "h3",
    "",
    `${aim === "other" ? "Other" : `Some ${aim}`} levels. Choose one to use it.`,
  );
  return el(
    "div",
    "candidates stack",
    el("div", "top", title, button("More", more), button("Keep this level", close)),
    el("div", "boards", ...cards),
  );
}
