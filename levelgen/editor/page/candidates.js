/** Levels that could take this one's place. */

import { drawWords } from "../../review/report/page/board.js";
import { button, counted, el, percent } from "../../review/report/page/dom.js";

/** @typedef {import("./api.js").Offer} Offer */

/**
 * @param {string} aim
 * @param {Offer[]} candidates
 * @param {import("./api.js").Candidate} present
 * @param {{take: (candidate: Offer) => void, more: () => void, close: () => void}} actions
 */
export function candidatesPanel(aim, candidates, present, { take, more, close }) {
  const cards = candidates.map((candidate) => {
    const { dial, placed, difficulty, coverage, hitRate, conflicts, concerns } = candidate;
    const change = Math.round(difficulty) - Math.round(present.difficulty);
    const signed = `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
    const cautions = concerns.length ? concerns : conflicts;
    return el(
      "button",
      {
        className: "card",
        title: [...concerns, ...conflicts].join("\n"),
        onclick: () => take(candidate),
      },
      el("b", "", dial),
      el("small", "", `difficulty ${Math.round(difficulty)} (${signed})`),
      el("small", "", `hit rate ${percent(hitRate)}`),
      el("small", "", `coverage ${percent(coverage)}`),
      el("small", "", counted(placed.length, "word")),
      drawWords(candidate),
      ...cautions.map((text) => el("small", "caution", text)),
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
