/** The difficulty of the whole pack, and of a stretch of it level by level. */

import { el, figure, fill, largest, levelLink, mean, section, sized, svg } from "./dom.js";
import { tierName } from "./pack.js";
import { resultsLine } from "./players.js";
import { quitBars, quitChart } from "./quits.js";

/** @typedef {import("./pack.js").Pack} Pack */

const HEIGHT = 190;
const [LEFT, RIGHT, TOP, BOTTOM] = [30, 4, 8, 22];
const BAND_STEP = 4; // pixels
/** Where each pack's stretch begins, so that it stays when the pack is drawn again. */
const stretches = new Map();

/** @param {Pack} pack */
export function difficultySection(pack) {
  const { levels } = pack;
  const overview = el("div", "overview");
  const bars = el("div", { className: "bars", role: "group", onkeydown: stepByKey });
  bars.ariaLabel = "Levels by difficulty. The arrow keys move between them.";
  const quits = el("div", "quit-bars");
  const hasResults = pack.results.size > 0;
  overview.classList.toggle("with-quits", hasResults);
  const caption = el("h3");
  const legend = el("span", "legend", el("span", "key flagged", "worth a second look"));
  const rhythm = el("div", "rhythm");
  const slider = el("input", {
    type: "range",
    ariaLabel: "First level shown",
    oninput: () => move(),
  });
  let count = 0;
  /** @type {ReturnType<typeof overviewChart>} */
  let chart;

  function move(from = slider.valueAsNumber) {
    slider.valueAsNumber = Math.round(from);
    const shown = levels.slice(slider.valueAsNumber, slider.valueAsNumber + count);
    const [first, last] = [shown[0].number, shown[shown.length - 1].number];
    slider.ariaValueText = `level ${first}`;
    caption.textContent = `Levels ${first}–${last}`;
    fill(bars, levelBars(pack, shown));
    if (hasResults) fill(quits, quitBars(pack, shown));
    stretches.set(pack.content.language, slider.valueAsNumber);
    fill(rhythm, rhythmChart(pack, shown[shown.length >> 1].number));
    chart.mark(slider.valueAsNumber, slider.valueAsNumber + count);
  }

  /** The bars are one stop for Tab, and the stretch follows the arrow keys. */
  function stepByKey(/** @type {KeyboardEvent} */ event) {
    const steps = { ArrowLeft: -1, ArrowRight: 1, PageUp: -count, PageDown: count };
    const step = new Map(Object.entries({ ...steps, Home: -Infinity, End: Infinity })).get(
      event.key,
    );
    if (!step || event.altKey) return;
    event.preventDefault();
    const now = slider.valueAsNumber + [...bars.children].findIndex((bar) => bar === event.target);
    const at = Math.min(Math.max(now + step, 0), levels.length - 1);
    move(Math.min(Math.max(slider.valueAsNumber, at - count + 1), at));
    for (const [place, bar] of bars.querySelectorAll("a").entries()) {
      bar.tabIndex = place === at - slider.valueAsNumber ? 0 : -1;
      if (bar.tabIndex === 0) bar.focus();
    }
  }

  new ResizeObserver(() => {
    const width = overview.clientWidth;
    if (!width) return;
    const isFirst = !count;
    count = Math.min(width < 600 ? 20 : 60, levels.length);
    slider.max = `${levels.length - count}`;
    slider.hidden = count === levels.length;
    chart = overviewChart(pack, width);
    fill(overview, [chart.element, hasResults && quitChart(pack, width, chart.x)]);
    overview.onpointerdown = overview.onpointermove = ({ buttons, clientX }) => {
      if (buttons) move(chart.placeAt(clientX - overview.getBoundingClientRect().left) - count / 2);
    };
    // A long pack opens where its rhythm has settled, or else where most players are.
    const opening = levels.length > 2000 && !hasResults ? 1000 : 0;
    move(isFirst ? (stretches.get(pack.content.language) ?? opening) : undefined);
  }).observe(overview);

  return section(
    "Difficulty",
    "The mean, within a band from the easiest level to the hardest. Dotted lines part the tiers. " +
      (hasResults ? "Under it, the share of players who quit, with its likely range. " : "") +
      "Click to look closer.",
    overview,
    el(
      "div",
      "closer",
      el("div", "", el("div", "top", caption, legend), bars, quits, slider),
      rhythm,
    ),
  );
}

/**
 * @param {Pack} pack
 * @param {number} width
 */
function overviewChart({ levels, tiers }, width) {
  const values = levels.map((level) => level.difficulty);
  const step = [5, 10, 25, 50, 100].find((s) => largest(values) <= 5 * s) ?? largest(values);
  const top = Math.max(Math.ceil(largest(values) / step), 1) * step;
  const room = width - LEFT - RIGHT;
  const x = (/** @type {number} */ at) => LEFT + room * Math.sqrt(at / levels.length);
  const y = (/** @type {number} */ value) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - value / top);
  const placeAt = (/** @type {number} */ pixel) =>
    Math.max((pixel - LEFT) / room, 0) ** 2 * levels.length;
  const placeOf = (/** @type {number} */ number) => levels.findIndex((l) => l.number >= number);

  /** @type {string[][]} */
  const [highs, lows, means] = [[], [], []];
  for (let from = 0, to = 0; from < levels.length; from = to) {
    // Whole rounds of the rhythm, or the band would flicker with it.
    const round = from >= 100 ? (tiers.at(-1)?.rhythm.length ?? 10) : 1;
    to = from + Math.max(Math.ceil((placeAt(x(from) + BAND_STEP) - from) / round), 1) * round;
    if (to + round > levels.length) to = levels.length;
    const part = values.slice(from, to);
    const at = x(from && (to === levels.length ? to : (from + to) / 2)); // from edge to edge
    highs.push(`${at},${y(Math.max(...part))}`);
    lows.unshift(`${at},${y(Math.min(...part))}`);
    means.push(`${at},${y(mean(part))}`);
  }

  const grid = [];
  for (let value = 0; value <= top; value += step) {
    grid.push(svg("path", { class: "grid", d: `M${LEFT} ${y(value)}h${room}` }));
    grid.push(svg("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, `${value}`));
  }
  let labelled = -Infinity;
  for (const number of [1, 10, 50, 100, 250, 500, 1000, 2500, 5000, 7500, 1e4, 25e3, 5e4, 1e5]) {
    const at = x(placeOf(number));
    if (!(at - labelled > 44)) continue;
    const anchor = at > width - 24 ? "end" : "middle";
    grid.push(svg("text", { x: at, y: HEIGHT - 5, "text-anchor": anchor }, figure(number)));
    labelled = at;
  }
  const borders = tiers.slice(1).map(({ first }) => `M${x(placeOf(first))} ${TOP}V${y(0)}`);
  const frame = svg("rect", { class: "window", y: TOP, height: y(0) - TOP });
  const label = `Difficulty from ${Math.round(values[0])} at the start to at most ${Math.round(largest(values))}`;
  return {
    element: svg(
      "svg",
      { width, height: HEIGHT, role: "img", "aria-label": label },
      ...grid,
      svg("path", { class: "tiers", d: borders.join("") }),
      svg("polygon", { class: "band", points: [...highs, ...lows].join(" ") }),
      svg("polyline", { class: "mean", points: means.join(" ") }),
      frame,
    ),
    x,
    placeAt,
    mark(/** @type {number} */ from, /** @type {number} */ to) {
      frame.setAttribute("x", `${x(from)}`);
      frame.setAttribute("width", `${Math.max(x(to) - x(from), 3)}`);
    },
  };
}

/**
 * @param {Pack} pack
 * @param {import("./pack.js").Level[]} shown
 */
function levelBars(pack, shown) {
  const top = largest(shown.map((level) => level.difficulty));
  return shown.map(({ number, difficulty, dial }, at) => {
    const facts = `Level ${number}: ${dial}, difficulty ${Math.round(difficulty)}`;
    const title = [facts, resultsLine(pack, number)].filter(Boolean).join(". ");
    const className = pack.flagged.has(number) ? "bar flagged" : "bar";
    const label = number % 10 === 0 && el("span", "under", `${number}`);
    const bar = levelLink(number, "", className, label);
    Object.assign(bar, { title, ariaLabel: title, tabIndex: at ? -1 : 0 });
    return sized(bar, difficulty / top);
  });
}

/**
 * The mean of each beat in the tier of level `number`, beside what the definitions ask for.
 * @param {Pack} pack
 * @param {number} number
 */
function rhythmChart(pack, number) {
  const tier = pack.tierOf(number);
  if (!tier || tier.rhythm.length < 2) return [];
  const levels = pack.levelsOf(tier);
  const means = tier.rhythm.map((_, beat) => {
    const onBeat = levels.filter((level) => (level.number - 1) % tier.rhythm.length === beat);
    return mean(onBeat.map((level) => level.difficulty));
  });
  const beats = means.map((value, beat) => {
    const over = el("span", "over", value ? `${Math.round(value)}` : "");
    const bar = el("div", "bar", over, el("span", "under", `${tier.rhythm[beat]}`));
    return sized(bar, value / largest(means));
  });
  return [
    el("h3", "", `Rhythm of levels ${tierName(tier)}`),
    el("div", "bars", ...beats),
    el("p", "quiet", "Each beat's mean; below, what is asked for."),
  ];
}
