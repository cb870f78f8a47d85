/** A typical player's coins along the campaign. */

import { counted, el, figure, fill, largest, levelLink, percent, section, svg } from "./dom.js";

/**
 * @typedef {object} Sums
 * @property {Record<string, number>} earned By source.
 * @property {number} spent
 * @property {number} wanted Hints.
 * @property {number} unmet Those that the player could not pay for.
 * @property {number} balance At the end.
 *
 * @typedef {object} Economy As economy.py writes it.
 * @property {number} start
 * @property {number} price Of a random tile.
 * @property {[levelsADay: number, wordsAMiss: number]} habits
 * @property {number} measured How many levels have their hints from players' results.
 * @property {number | null} scale What the model's hints are multiplied by on the others.
 * @property {number[]} balances After each level.
 * @property {number[]} short The levels on which the player goes without a hint.
 * @property {Sums} total
 * @property {(Sums & {name: string, first: number, last: number})[]} chapters
 * @property {string[]} ownFiles The studio's own copies of the game's settings.
 */

const HEIGHT = 170;
const [LEFT, RIGHT, TOP, BOTTOM] = [52, 4, 8, 30];
const CHAPTERS_SHOWN = 12;

/** @type {Record<string, string>} */
const SOURCES = {
  level: "Levels",
  combo: "Combos",
  chapter: "Chapters",
  bonus: "Bonus words",
  boosters: "Boosters and rockets",
  wheel: "Lucky wheel",
};

const earnedIn = (/** @type {Sums} */ { earned }) => Object.values(earned).reduce((a, b) => a + b);

/** @param {Economy} economy */
export function economySection(economy) {
  const chart = el("div", "balance");
  new ResizeObserver(() => {
    if (chart.clientWidth) fill(chart, [balanceChart(economy, chart.clientWidth)]);
  }).observe(chart);
  const [first, rest] = [
    economy.chapters.slice(0, CHAPTERS_SHOWN),
    economy.chapters.slice(CHAPTERS_SHOWN),
  ];
  const more = el("summary", "", `${counted(rest.length, "more chapter")}`);
  const unread = economy.ownFiles.map((name) => `runtime/${name}`).join(" and ");
  return section(
    "Economy",
    assumptions(economy),
    unread &&
      el(
        "p",
        "notice",
        `The report cannot read your own ${unread}. ` +
          "Move any prices and rewards from there to [economy] in levelgen.toml, so that they count here.",
      ),
    verdict(economy),
    chart,
    el(
      "div",
      "ledger",
      el(
        "div",
        "",
        chapterTable(first),
        rest.length > 0 && el("details", "", more, chapterTable(rest)),
      ),
      sourceTable(economy),
    ),
  );
}

/** @param {Economy} economy */
function assumptions({ habits: [levelsADay, wordsAMiss], measured, scale, price }) {
  const scaled = scale === null ? "" : `, multiplied by ${scale} to match them`;
  const hints = measured
    ? `Hints come from players' results on ${counted(measured, "level")}, and elsewhere from the player model${scaled}.`
    : "Hints come from the player model.";
  return (
    `The coins of a player who plays ${levelsADay} levels a day, spins the wheel, misses once in ` +
    `${wordsAMiss} words, and pays ${figure(price)} for a hint when stuck with none in hand. ` +
    `Daily puzzles, events, videos and purchases come on top. ${hints}`
  );
}

/** @param {Economy} economy */
function verdict({ short, total, balances }) {
  const each = (/** @type {number} */ sum) => (sum / balances.length).toFixed(1);
  const most = largest(balances);
  const flow =
    `They earn ${each(earnedIn(total))} coins a level and spend ${each(total.spent)}, ` +
    `and have most at level ${figure(balances.indexOf(most) + 1)}: ${counted(most, "coin")}. `;
  if (!short.length) {
    return el(
      "p",
      "",
      flow,
      el("b", "", "They never run out"),
      `, and end with ${figure(total.balance)}.`,
    );
  }
  return el(
    "p",
    "",
    flow,
    el(
      "b",
      "",
      "They first run out at ",
      levelLink(short[0], "", "link", `level ${figure(short[0])}`),
    ),
    `, and in all go without ${percent(total.unmet / total.wanted)} of the hints that they want.`,
  );
}

/**
 * The balance, on the same stretched axis as the difficulty, over a mark wherever it falls short.
 * @param {Economy} economy
 * @param {number} width
 */
function balanceChart({ start, balances, short }, width) {
  const most = Math.max(largest(balances), start, 10);
  const unit = 10 ** Math.floor(Math.log10(most));
  const top = Math.ceil(most / unit) * unit;
  const room = width - LEFT - RIGHT;
  const x = (/** @type {number} */ level) =>
    Math.round(LEFT + room * Math.sqrt(level / balances.length));
  const y = (/** @type {number} */ coins) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - coins / top);

  // Where several levels share a pixel, the line follows the lowest.
  const lowest = new Map([[x(0), start]]);
  balances.forEach((coins, at) =>
    lowest.set(x(at + 1), Math.min(coins, lowest.get(x(at + 1)) ?? coins)),
  );
  const points = [...lowest].map(([at, coins]) => `${at},${y(coins)}`).join(" ");
  const marks = [...new Set(short.map(x))].map((at) => `M${at} ${y(0) + 3}v7`);
  const grid = [0, top / 2, top].flatMap((coins) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(coins)}h${room}` }),
    svg("text", { x: LEFT - 6, y: y(coins) + 4, "text-anchor": "end" }, figure(coins)),
  ]);
  let labelled = -Infinity;
  for (const level of [1, 10, 50, 100, 250, 500, 1000, 2500, 5000, 1e4, 25e3, 5e4, 1e5]) {
    if (level > balances.length || x(level) - labelled < 44) continue;
    labelled = x(level);
    const anchor = labelled > width - 24 ? "end" : "middle";
    grid.push(svg("text", { x: labelled, y: HEIGHT - 5, "text-anchor": anchor }, figure(level)));
  }
  const label = "The player's coins after each level. Red marks show where they go without a hint.";
  return svg(
    "svg",
    { width, height: HEIGHT, role: "img", "aria-label": label },
    svg("title", {}, label),
    ...grid,
    svg("polyline", { class: "mean", points }),
    svg("path", { class: "short", d: marks.join("") }),
  );
}

/** @param {Economy["chapters"]} chapters */
function chapterTable(chapters) {
  const rows = chapters.map((chapter) => {
    const { name, first, last, spent, wanted, unmet, balance } = chapter;
    return [
      `${name}, ${first}–${last}`,
      ...[earnedIn(chapter), spent, balance, wanted, unmet].map(figure),
    ];
  });
  return table(["Chapter", "Earned", "Spent", "Left", "Hints wanted", "Gone without"], rows);
}

/** @param {Economy} economy */
function sourceTable({ total, balances }) {
  const rows = Object.entries(total.earned).map(([source, coins]) => [
    SOURCES[source],
    (coins / balances.length).toFixed(1),
  ]);
  return table(["Earned from", "A level"], rows);
}

/**
 * @param {string[]} headings
 * @param {string[][]} rows
 */
function table(headings, rows) {
  const head = el("tr", "", ...headings.map((text) => el("th", { scope: "col" }, text)));
  const body = rows.map(([name, ...cells]) =>
    el("tr", "", el("th", { scope: "row" }, name), ...cells.map((text) => el("td", "", text))),
  );
  return el("table", "outcomes", head, ...body);
}
