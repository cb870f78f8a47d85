/** Where players quit, drawn under the difficulty on the same axes. */

import { el, largest, levelLink, percent, sized, svg } from "./dom.js";
import { resultsLine } from "./players.js";

/** @typedef {import("./pack.js").Pack} Pack */

const QUIT_HEIGHT = 96;
const QUIT_MARGIN = 8;
const QUIT_STEP = 5; // pixels

/** A round top for rates. A few starts give a wide range, which must not flatten the rest. */
const quitScale = (/** @type {number[]} */ lows) =>
  [0.05, 0.1, 0.2, 0.4, 0.6].find((top) => 1.25 * largest(lows) <= top) ?? 1;

/**
 * For each few pixels, the level that players most surely quit, with its likely range.
 * @param {Pack} pack
 * @param {number} width
 * @param {(at: number) => number} x Where the level at this place in the pack is drawn.
 */
export function quitChart(pack, width, x) {
  /** @type {Map<number, {at: number, number: number, outcome: import("./players.js").Outcome}>} */
  const worst = new Map();
  pack.levels.forEach(({ number }, at) => {
    const outcome = pack.results.get(number);
    const slot = Math.round(x(at + 0.5) / QUIT_STEP);
    if (outcome && outcome[2] > (worst.get(slot)?.outcome[2] ?? -1)) {
      worst.set(slot, { at, number, outcome });
    }
  });
  const top = quitScale([...worst.values()].map(({ outcome }) => outcome[2]));
  const y = (/** @type {number} */ rate) =>
    QUIT_MARGIN + (QUIT_HEIGHT - 2 * QUIT_MARGIN) * (1 - Math.min(rate / top, 1));
  const grid = [0, top / 2, top].flatMap((rate) => [
    svg("path", { class: "grid", d: `M${x(0)} ${y(rate)}H${x(pack.levels.length)}` }),
    svg(
      "text",
      { x: x(0) - 3, y: y(rate) + 4, "text-anchor": "end" },
      `${+(100 * rate).toFixed(1)}%`,
    ),
  ]);
  const marks = [...worst.values()].map(({ at, number, outcome: [, quit, least, most] }) =>
    svg(
      "g",
      { class: isQuit(pack, number) ? "quit flagged" : "quit" },
      svg("path", { d: `M${x(at + 0.5)} ${y(least)}V${y(most)}` }),
      svg("circle", { cx: x(at + 0.5), cy: y(quit), r: 2 }),
    ),
  );
  const label = "The share of players who quit, along the pack";
  const size = { width, height: QUIT_HEIGHT };
  return svg("svg", { ...size, role: "img", "aria-label": label }, ...grid, ...marks);
}

/**
 * @param {Pack} pack
 * @param {import("./pack.js").Level[]} shown
 */
export function quitBars(pack, shown) {
  const top = quitScale(shown.map(({ number }) => pack.results.get(number)?.[2] ?? 0));
  const bars = shown.map(({ number }) => {
    const [, quit = 0, least = 0, most = 0] = pack.results.get(number) ?? [];
    const range = el("span", "range");
    range.style.setProperty("--least", `${least / top}`);
    const bar = levelLink(number, "", isQuit(pack, number) ? "quits flagged" : "quits");
    bar.append(sized(el("span", "rate"), Math.min(quit / top, 1)));
    bar.append(sized(range, Math.min(most / top, 1)));
    // The bar above it takes the keyboard, and says the same.
    const title = `Level ${number}: ${resultsLine(pack, number) || "no results"}`;
    return Object.assign(bar, { title, tabIndex: -1, ariaHidden: "true" });
  });
  return [
    el("p", "quiet", `Players who quit, from 0 to ${percent(top)}, with the likely range`),
    el("div", "bars", ...bars),
  ];
}

/**
 * @param {Pack} pack
 * @param {number} number
 */
const isQuit = (pack, number) =>
  pack.reasons.get(number)?.some(([kind]) => kind === "players quit");
