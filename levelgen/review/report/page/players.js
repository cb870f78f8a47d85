/** Players' results: how variants compare, and the words that the game refused. */

import { counted, el, figure, levelLink, pager, percent, section } from "./dom.js";

/**
 * @typedef {[starts: number, quit: number, least: number, most: number, hints: number | null, seconds: number | null]} Outcome
 *
 * @typedef {object} Comparison Of a variant with the first one.
 * @property {string[]} names
 * @property {number} shared The levels that players started in both.
 * @property {Outcome[]} totals
 * @property {number} verdict 1 if more players quit the variant, -1 if fewer, or else 0.
 * @property {[level: number, first: number, other: number][]} differences
 *
 * @typedef {object} Players As players.py writes it.
 * @property {Comparison[]} variants
 * @property {[word: string, attempts: number][]} refused Those that the list still lacks.
 * @property {[word: string, attempts: number][]} banned
 */

const MOST_QUIT = 10;

/**
 * @param {Players} players
 * @param {import("./pack.js").Pack} pack
 */
export function playersSection({ variants, refused, banned }, pack) {
  const levels = pack.content.results;
  const starts = levels.reduce((sum, [, count]) => sum + count, 0);
  const worst = [...levels].sort((a, b) => b[3] - a[3]).slice(0, MOST_QUIT);
  const quits = outcomeTable(
    "Level",
    worst.map(([number, ...outcome]) => [levelLink(number, "", "link", `${number}`), outcome]),
  );
  const lead =
    `${counted(starts, "start")} on ${counted(levels.length, "level")}, on today's boards. ` +
    "A start that was not finished is a quit. The true rate lies in the likely range 19 times in 20.";
  return section(
    "Players",
    levels.length ? lead : "No results of today's boards are imported.",
    el(
      "div",
      "halves",
      levels.length > 0 && el("div", "", el("h3", "", "Where players quit most"), quits),
      el(
        "div",
        "",
        ...triedWords("Most tried, and not in the list", refused),
        ...triedWords("Most tried, and banned", banned),
        ...variants.map(comparison),
      ),
    ),
  );
}

/** @param {Comparison} compared */
function comparison({ names: [first, other], shared, totals, verdict, differences }) {
  const title = el("h3", "", `${other} against ${first}`);
  if (!shared) return el("div", "", title, el("p", "", "They have no level's results in common."));
  const finding = verdict
    ? `${verdict > 0 ? "More" : "Fewer"} players quit ${other}`
    : "Chance could explain the difference";
  const chips = differences.map(([number, before, after]) =>
    levelLink(
      number,
      "",
      "chip card",
      `${number}`,
      el("small", "", `${percent(before)} → ${percent(after)}`),
    ),
  );
  return el(
    "div",
    "stack",
    title,
    el("p", "", `${finding}, over the ${counted(shared, "level")} that both have.`),
    outcomeTable("Variant", [
      [first, totals[0]],
      [other, totals[1]],
    ]),
    chips.length > 0 && el("p", "quiet", "Levels that differ most. One in 20 does so by chance."),
    el("div", "chips", ...chips),
  );
}

/**
 * @param {string} title
 * @param {[string, number][]} words
 */
function triedWords(title, words) {
  const list = pager("chips", 24, (/** @type {[string, number]} */ [word, attempts]) =>
    el("span", "chip card", word, el("small", "", figure(attempts))),
  );
  list.show(words);
  return words.length ? [el("h3", "", title), list.element] : [];
}

/**
 * @param {string} title
 * @param {[Node | string, Outcome][]} rows
 */
function outcomeTable(title, rows) {
  const titles = [title, "Starts", "Quit", "Likely", "Hints", "Time"];
  return el(
    "table",
    "outcomes",
    el("tr", "", ...titles.map((text) => el("th", { scope: "col" }, text))),
    ...rows.map(([name, [starts, quit, least, most, hints, seconds]]) => {
      const range = `${percent(least)}–${percent(most)}`;
      const cells = [figure(starts), percent(quit), range, hints?.toFixed(1), clock(seconds)];
      return el("tr", "", el("th", { scope: "row" }, name), ...cells.map((c) => el("td", "", c)));
    }),
  );
}

/**
 * Empty for a level with no results.
 * @param {import("./pack.js").Pack} pack
 * @param {number} number
 */
export function resultsLine(pack, number) {
  const outcome = pack.results.get(number);
  if (!outcome) return "";
  const [starts, quit, least, most, hints, seconds] = outcome;
  return [
    `${percent(quit)} of ${counted(starts, "start")} quit (likely ${percent(least)}–${percent(most)})`,
    hints !== null && `${hints.toFixed(1)} hints`,
    seconds !== null && `${clock(seconds)} to finish`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {number | null} seconds */
const clock = (seconds) =>
  seconds === null ? "" : `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
