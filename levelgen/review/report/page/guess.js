/** The guessing game's answers, and its daily words as a calendar. */

import { button, counted, el, fill, pager, section } from "./dom.js";
import { scoreLegend, shade, wordChip } from "./scores.js";

const DAY_MS = 86_400_000;
const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/**
 * @param {import("./pack.js").Pack} pack
 * @param {import("./pack.js").Guess} guess
 */
export function guessSection(pack, guess) {
  const scores = new Map(guess.scores);
  const days = guess.days.map((word, at) => ({
    word,
    date: new Date(Date.parse(guess.start) + at * DAY_MS).toISOString().slice(0, 10),
  }));
  const months = [...new Set(days.map(({ date }) => date.slice(0, 7)))];
  const calendar = el("div", "calendar");
  const status = el("p", { className: "quiet", role: "status" });
  const month = el(
    "select",
    { ariaLabel: "Month", onchange: () => showMonth() },
    ...months.map((value) => el("option", { value }, monthName(value))),
  );
  const earlier = button("Earlier", () => showMonth(month.selectedIndex - 1));
  const later = button("Later", () => showMonth(month.selectedIndex + 1));
  const input = el("input", {
    type: "search",
    ariaLabel: "Answer or date",
    placeholder: `Answer, or ${guess.start}`,
    spellcheck: false,
    oninput: () => find(),
  });
  const answers = pager("chips", 48, (/** @type {string} */ word) =>
    wordChip(word, scores.get(word), "", () => find(word)),
  );
  /** @type {typeof days} */
  let found = [];

  function showMonth(at = month.selectedIndex) {
    month.selectedIndex = at;
    [earlier.disabled, later.disabled] = [at === 0, at === months.length - 1];
    const shown = days.filter(({ date }) => date.startsWith(months[at]));
    const cells = shown.map((day) => {
      const label = `${Number(day.date.slice(8))}${guess.pinned.includes(day.date) ? " pin" : ""}`;
      const className = `day score-${shade(scores.get(day.word))}${found.includes(day) ? " marked" : ""}`;
      return el("div", { className, title: day.date }, el("small", "", label), day.word);
    });
    cells[0].style.gridColumnStart = `${new Date(shown[0].date).getUTCDay() || 7}`;
    fill(calendar, [...WEEKDAYS.map((name) => el("small", "", name)), ...cells]);
  }

  /** @param {string} [picked] An answer that was clicked, which leaves the list as it is. */
  function find(picked) {
    const query = picked ?? pack.capitals(input.value);
    found = days.filter(({ word, date }) => word === query || date === query);
    const matching = guess.answers.filter((word) => word.includes(found[0]?.word ?? query));
    if (!picked) answers.show(matching);
    status.textContent = found.length
      ? `${found[0].word}: ${found.map(({ date }) => date).join(", ")}`
      : query && (scores.has(query) ? `${query} has no day.` : counted(matching.length, "answer"));
    showMonth(found.length ? months.indexOf(found[0].date.slice(0, 7)) : undefined);
  }

  find();
  const released = guess.releasedUntil ? `released until ${guess.releasedUntil}` : "not released";
  return section(
    "Guessing game",
    `${counted(guess.answers.length, "answer")}, and ${counted(days.length, "daily word")} from ` +
      `${guess.start} to ${days.at(-1)?.date}, ${released}.`,
    el("ul", "reasons", ...guess.doubts.map((doubt) => el("li", "grave", el("b", "", doubt)))),
    el("div", "search", input, status),
    el(
      "div",
      "halves",
      el(
        "div",
        "",
        answers.element,
        scoreLegend([...new Set([...scores.values()].map(shade))].sort()),
      ),
      el("div", "", el("div", "pages", earlier, month, later), calendar),
    ),
  );
}

/** @param {string} month Such as 2027-03. */
const monthName = (month) =>
  new Date(month).toLocaleDateString("en", { month: "short", year: "numeric", timeZone: "UTC" });
