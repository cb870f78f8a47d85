/** What has changed in every pack since the last freeze, and its release: build, then freeze. */

import { drawWords } from "../../review/report/page/board.js";
import { button, counted, el, figure, fill } from "../../review/report/page/dom.js";
import { closeSheet, isSheetOpen, sentenceList, showSheet } from "./messages.js";
import { showQueue } from "./queue.js";
import { someOf } from "./word.js";

/**
 * @typedef {import("./api.js").Board} Board
 * @typedef {import("./workbench.js").Workbench} Workbench
 * @typedef {{level: number, before: Board | null, after: Board, isEdited: boolean}} Change
 * @typedef {{text: string, pack: string | null, stopsFreeze: boolean, button: string | null}} Fault
 * @typedef {{title: string, count: number, edits: [word: string, what: string][]}} WordEdits
 *
 * @typedef {object} PackChanges
 * @property {string} pack
 * @property {string} title
 * @property {string} [error] Why the pack cannot be read. It then has none of the rest.
 * @property {number[]} changed
 * @property {Change[]} boards The first of those that are changed.
 * @property {number[]} replanned The unreleased levels that this run's builds have planned anew.
 * @property {number[]} outdated The unreleased levels with a word that has left the boards.
 * @property {[day: string, before: string, after: string][]} days
 * @property {number} newDays
 * @property {number} released
 * @property {number} levels
 * @property {number} lastLevel
 * @property {boolean} isBuilt
 *
 * @typedef {{packs: PackChanges[], unbuilt: string[], words: WordEdits[], faults: Fault[]}} Changes
 */

const STEPS =
  "Build writes the game's files with all your edits. Freeze then records the levels and daily " +
  "words as released, so that no later build changes them for players.";
const MOST_WORDS_SWAPPED = 3; // A level that has lost more words counts as replaced.

/**
 * @param {Workbench} bench
 * @param {string[]} notes What the last build or freeze said.
 */
export async function showChanges(bench, notes = []) {
  /** @type {Changes | null} */
  const changes = await bench.askAll("changes", "Comparing every pack with its release…");
  if (!changes) return;
  const { packs, unbuilt, words, faults } = changes;
  showSheet(
    "Since the last freeze",
    "",
    el("p", "quiet", STEPS),
    releaseSteps(bench, changes),
    sentenceList(notes, "notice"),
    faults.length > 0 && faultList(bench, faults),
    ...words.filter(({ count }) => count).map(wordSection),
    ...packs.map((pack) => packSection(bench, pack)),
    unbuilt.length > 0 && el("p", "quiet", `Never built: ${unbuilt.join("; ")}.`),
  );
}

/**
 * @param {Workbench} bench
 * @param {Changes} changes
 */
function releaseSteps(bench, { packs, unbuilt, faults }) {
  const steps = el("div", "toolbar");
  const readable = packs.filter(({ error }) => !error);
  const isBuilt = readable.every((pack) => pack.isBuilt);
  const isShort = unbuilt.length > 0 || readable.some((pack) => pack.levels < pack.lastLevel);
  const unfrozen = readable.filter(
    (pack) =>
      pack.changed.length || pack.days.length || pack.newDays || pack.levels > pack.released,
  );
  const ready = unfrozen.filter(
    ({ pack }) => !faults.some((fault) => fault.stopsFreeze && fault.pack === pack),
  );

  async function run(/** @type {string} */ action, /** @type {object} */ values) {
    for (const control of steps.querySelectorAll("button")) control.disabled = true;
    const outcome = await bench.changeAll(action, values);
    if (isSheetOpen())
      await showChanges(bench, outcome ? [`${outcome.said}.`, ...outcome.notes] : []);
  }

  function askToFreeze() {
    const boxes = ready.map(({ pack }) =>
      el("input", { type: "checkbox", checked: true, value: pack }),
    );
    const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value);
    const no = button("No", () => offer().focus());
    fill(steps, [
      el("span", "", "Release these? Their level edits can then no longer be undone here."),
      ...ready.map(({ title }, at) => el("label", "", boxes[at], ` ${title}`)),
      button("Yes, freeze", () => run("freeze", { packs: chosen() }), "primary"),
      no,
    ]);
    no.focus();
  }

  function state() {
    if (!packs.length) return "Nothing is built yet.";
    if (!isBuilt) return "This is not built yet.";
    if (!unfrozen.length) return "All of this is built, and there is nothing to freeze.";
    return ready.length ? "All of this is built." : "Mend what is listed below, and then freeze.";
  }

  function offer() {
    const freeze = button("Freeze…", askToFreeze, isBuilt ? "primary" : "");
    freeze.disabled = !isBuilt || !ready.length;
    fill(steps, [
      packs.length > 0 &&
        button("Build", () => run("build", { whole: false }), isBuilt ? "" : "primary"),
      isShort && button("Build every pack in full", () => run("build", { whole: true })),
      freeze,
      el("span", "quiet", state()),
    ]);
    return freeze;
  }

  offer();
  return steps;
}

/**
 * @param {Workbench} bench
 * @param {Fault[]} faults
 */
function faultList(bench, faults) {
  const review = async (/** @type {string} */ pack) => {
    await closeSheet();
    await bench.viewer.go({ pack, level: "", search: "", reason: "", from: "" });
    showQueue(bench, "review");
  };
  const items = faults.map(({ text, pack, button: remedy }) =>
    el("li", "", `${text} `, remedy && pack && button("Review them…", () => review(pack))),
  );
  return el(
    "section",
    { ariaLabel: "Before this can reach players" },
    el("h3", "", "Before this can reach players"),
    el("ul", "sentences notice", ...items),
  );
}

/** @param {WordEdits} words */
function wordSection({ title, count, edits }) {
  const more =
    count > edits.length && el("span", "quiet", `and ${figure(count - edits.length)} more`);
  const chips = edits.map(([word, what]) => el("span", "chip card", word, el("small", "", what)));
  return el(
    "section",
    { ariaLabel: `Words of ${title}` },
    el("h3", "", `${title}: ${counted(count, "word")} edited`),
    el("div", "chips summary-line", ...chips, more),
  );
}

/**
 * @param {Workbench} bench
 * @param {PackChanges} changes
 */
function packSection(bench, changes) {
  const { pack, title, error, boards = [] } = changes;
  const open = async (/** @type {number} */ level) => {
    await closeSheet();
    bench.viewer.go({ pack, level: `${level}`, search: "", reason: "", from: "" });
  };
  return el(
    "section",
    { ariaLabel: title },
    el("h3", "", title),
    error ? el("p", "notice grave", error) : sentenceList(summary(changes), "summary-line"),
    el("div", "changes", ...boards.map((change) => changeCard(change, () => open(change.level)))),
  );
}

/** @param {PackChanges} changes */
function summary({ changed, replanned, outdated, days, newDays, released, levels }) {
  const lines = [];
  if (changed.length)
    lines.push(`${counted(changed.length, "level")} changed: ${someOf(changed)}.`);
  if (days.length) {
    const swaps = days.map(([day, before, after]) => `${day} ${before} → ${after}`);
    lines.push(`${counted(days.length, "daily word")} changed: ${someOf(swaps)}.`);
  }
  if (replanned.length) {
    lines.push(`Build planned ${counted(replanned.length, "level")} anew: ${spans(replanned)}.`);
  }
  if (levels > released) {
    const range = `${figure(released + 1)} to ${figure(levels)}`;
    lines.push(`Levels ${range} are not released, so a build after a word edit may change any.`);
  }
  if (outdated.length) {
    lines.push(`The next build will replace level ${someOf(outdated)}, as a word must leave.`);
  }
  if (newDays) lines.push(`${counted(newDays, "daily word")} not released yet.`);
  return lines.length ? lines : ["It is as it was released."];
}

/** Rising numbers with their runs drawn together: 3, 7–9. @param {number[]} numbers */
function spans(numbers) {
  const firsts = numbers.filter((number, at) => numbers[at - 1] !== number - 1);
  const lasts = numbers.filter((number, at) => numbers[at + 1] !== number + 1);
  return someOf(firsts.map((first, at) => (first === lasts[at] ? first : `${first}–${lasts[at]}`)));
}

/**
 * @param {Change} change
 * @param {() => void} onclick
 */
function changeCard({ level, before, after, isEdited }, onclick) {
  const [old, now] = [before, after].map((board) => board?.placed.map(([word]) => word) ?? []);
  const isSwap = old.filter((word) => !now.includes(word)).length <= MOST_WORDS_SWAPPED;
  const isAlike = isSwap && old.some((word) => now.includes(word));
  const went = isAlike ? old.filter((word) => !now.includes(word)) : [];
  const came = isAlike ? now.filter((word) => !old.includes(word)) : [];
  let what = [...went.map((word) => `−${word}`), ...came.map((word) => `+${word}`)].join(" ");
  if (!before) what = "not released";
  else if (!isAlike) what = `${before.dial} → ${after.dial}`;
  return el(
    "button",
    { className: "card", onclick },
    el("b", "", `Level ${level}`),
    el("small", "", `${isEdited ? "edited" : "repaired"}: ${what || "layout"}`),
    before ? drawWords(before, (word) => went.includes(word)) : el("span"),
    drawWords(after, (word) => came.includes(word)),
  );
}
