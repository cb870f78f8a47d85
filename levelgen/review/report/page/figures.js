/** The pack in numbers. */

import { el, figure, section } from "./dom.js";
import { termList } from "./terms.js";

/** @type {Record<string, string>} */
const MEANINGS = {
  levels: "Levels that can be read.",
  faults: "Things that would break a game.",
  faulty_levels: "Levels that have a fault.",
  duplicates: "Levels with the dial and all the words of an earlier one.",
  near_duplicates: "Levels with the dial and over half the words of an earlier one.",
  distinct_dials: "Different sets of letters. Anagrams are one dial.",
  min_dial_gap: "The fewest levels before a dial returns.",
  distinct_board_words: "Different words on the boards.",
  max_word_uses: "The boards that the most used word is on.",
  min_word_gap: "The fewest levels before a word returns.",
  repeats_within_50: "The share of board words that were also on one of the 49 levels before.",
  hit_rate: "Of all the words of score 1 or 2 that a dial spells, the share on the board.",
  hit_rate_1_100: "The hit rate of levels 1 to 100.",
  hit_rate_101_500: "The hit rate of levels 101 to 500.",
  hit_rate_501_1000: "The hit rate of levels 501 to 1,000.",
  hit_rate_1001_2000: "The hit rate of levels 1,001 to 2,000.",
  everyday_coverage:
    "Of the words of score 1 or 2 that a dial spells and that are as long as a slot, the share on the board.",
  everyday_coverage_to_100: "Everyday coverage of the first 100 levels.",
  everyday_coverage_to_2000: "Everyday coverage of the first 2,000 levels.",
  score_1_coverage: "Coverage of the words of score 1 alone.",
  score_1_coverage_worst_1000: "Score 1 coverage of the worst thousand levels.",
  words_per_board: "The mean number of words on a board.",
  word_length: "The mean number of letters in a board word.",
  area: "The mean of a board's width times its height.",
  fill: "The share of a board's cells that hold a letter.",
  crossings_per_word: "Cells where two words cross, divided by words.",
  hanging_long_words: "The share of words of six letters or more that cross only one other.",
  strips: "Boards at least twice as long as they are broad, which waste a phone's screen.",
  listed_words: "Words that the game accepts, bonus words included.",
  filtered_words: "Banned words, which the game refuses.",
  guess_answers: "Words that the guessing game may ask for.",
  guess_days: "Days that have a daily word.",
  guess_min_daily_gap: "The fewest days before a daily word returns.",
};

/** @param {import("./pack.js").Pack} pack */
export function summary({ content, unseen }) {
  const { figures, faults, released, tiers } = content;
  const faultCount = figures.faults ?? faults.length;
  /** @type {[string, number | null | undefined, string?][]} */
  const tiles = [
    ["Levels", figures.levels],
    ["Released", released],
    ["Faults", faultCount, faultCount ? "grave" : "fine"],
    ["Second look", unseen.length],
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
    termList(),
    !content.levels.length && !faults.length && el("p", "notice", "No level is built yet."),
    faults.length > 0 && el("ul", "notice grave", ...faults.map((fault) => el("li", "", fault))),
    !tiers.length &&
      el("p", "notice", "This language has no definitions here, so no tiers and no word scores."),
  );
}

/** @param {import("./pack.js").Pack} pack */
export function figuresSection({ content }) {
  const rows = Object.entries(content.figures).map(([name, value]) => {
    if (value === null) return null;
    const row = definition(name.replaceAll("_", " "), value);
    row.append(el("dd", "meaning", MEANINGS[name] ?? MEANINGS[name.replace(/^late_/, "")]));
    return row;
  });
  const lead = "As levelgen check prints them. Late means from level 1,001 on.";
  return section("Figures", lead, el("dl", "figures", ...rows));
}

/**
 * @param {string} name
 * @param {number} value
 */
const definition = (name, value, className = "") =>
  el("div", className, el("dt", "", name), el("dd", "", figure(value)));
