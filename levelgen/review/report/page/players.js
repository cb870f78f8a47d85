/** Players' results: how the model fits them, how variants compare, and the words that the game refused. */

import { counted, el, figure, levelLink, pager, percent, section } from "./dom.js";

/**
 * @typedef {[starts: number, quit: number, least: number, most: number, hints: number | null, seconds: number | null]} Outcome
 *
 * @typedef {object} Comparison Of a variant with the first one.
 * @property {string[]} names
 * @property {number} shared How many levels are compared.
 * @property {boolean} boardsDiffer If so, only the levels that differ are compared.
 * @property {number} faster On how many levels the variant is.
 * @property {number} slower
 * @property {Outcome[]} totals
 * @property {number} verdict 1 if more players quit the variant, -1 if fewer, or else 0.
 * @property {[level: number, first: number, other: number][]} differences
 *
 * @typedef {object} Players As content.py writes it.
 * @property {[levels: number, ranking: number, timeScale: number, hintScale: number, error: number] | null} fit
 * @property {[level: number, times: number][]} walls
 * @property {Comparison[]} variants
 * @property {[word: string, attempts: number][]} refused Those that the list still lacks.
 * @property {[word: string, attempts: number][]} banned
 */

const MOST_QUIT = 10;
/** @type {[least: number, how: string][]} */
const RANKINGS = [
  [0.7, "well"],
  [0.5, "fairly well"],
  [0.3, "roughly"],
  [0.1, "poorly"],
];

/**
 * @param {Players} players
 * @param {import("./pack.js").Pack} pack
 */
export function playersSection(players, pack) {
  const { variants, refused, banned } = players;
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
      levels.length > 0 &&
        el("div", "", el("h3", "", "Where players quit most"), quits, ...forecast(players, pack)),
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

/**
 * @param {Players} players
 * @param {import("./pack.js").Pack} pack
 */
function forecast({ fit, walls }, pack) {
  const chips = walls.flatMap(([number, times]) => {
    const level = pack.byNumber.get(number);
    if (!level) return [];
    const facts = `${clock(expected(pack, level.play).seconds)}, ${times.toFixed(1)} × usual`;
    return [levelLink(number, "", "chip card", `${number}`, el("small", "", facts))];
  });
  const about = "Few players have reached these. Each should take far longer than those before it.";
  const ahead = [
    el("h3", "", "Likely walls ahead"),
    el("p", "", about),
    el("div", "chips", ...chips),
  ];
  return [
    el("h3", "", "The model against real times"),
    el("p", "", fit ? fitSentences(fit) : "Too few levels have times to judge the model by."),
    ...(chips.length ? ahead : []),
  ];
}

/** @param {NonNullable<Players["fit"]>} fit */
function fitSentences([levels, ranking, timeScale, , error]) {
  const [, how] = RANKINGS.find(([least]) => ranking >= least) ?? [0, "no better than chance"];
  return (
    `It ranks the times of ${counted(levels, "level")} ${how}: the rank correlation is ` +
    `${ranking.toFixed(2)}, where 1 is perfect. Players take ${timeScale.toFixed(2)} times as long ` +
    `as it says, so every estimate here is scaled. Half are then within ${percent(error)}.`
  );
}

/**
 * The model's estimate, scaled to the real results if there are enough.
 * @param {import("./pack.js").Pack} pack
 * @param {import("./pack.js").Play} play
 */
export function expected(pack, [seconds, hints]) {
  const [, , timeScale = 1, hintScale = 1] = pack.content.players?.fit ?? [];
  return { seconds: Math.round(seconds * timeScale), hints: hints * hintScale };
}

/** @param {Comparison} compared */
function comparison(compared) {
  const { shared, boardsDiffer, totals, verdict, faster, slower, differences } = compared;
  const [first, other] = compared.names;
  const title = el("h3", "", `${other} against ${first}`);
  if (!shared) {
    const levels = boardsDiffer ? "level that differs" : "level";
    return el("div", "", title, el("p", "", `No ${levels} has results in both.`));
  }
  const which = boardsDiffer ? `differ${shared === 1 ? "s" : ""}` : "both have";
  const pace = faster + slower ? ` ${other} is faster on ${faster} and slower on ${slower}.` : "";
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
    el("p", "", `${finding}, over the ${counted(shared, "level")} that ${which}.${pace}`),
    outcomeTable("Variant", [
      [first, totals[0]],
      [other, totals[1]],
    ]),
    el("p", "quiet", "These are means over the levels, and a level weighs the same on both sides."),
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
