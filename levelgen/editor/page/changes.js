/** What has changed since the last freeze, and the way to release it: build, then freeze. */

import { drawWords } from "../../review/report/page/board.js";
import { button, counted, el, figure } from "../../review/report/page/dom.js";
import { closeSheet, isSheetOpen, sentenceList, showSheet } from "./messages.js";
import { someOf } from "./word.js";

/**
 * @typedef {import("./api.js").Board} Board
 * @typedef {{level: number, before: Board | null, after: Board, isEdited: boolean}} Change
 *
 * @typedef {object} Changes
 * @property {number[]} changed
 * @property {Change[]} boards The first of them.
 * @property {number} released
 * @property {number} levels
 * @property {number} lastLevel
 * @property {boolean} isBuilt
 */

/**
 * @param {import("./workbench.js").Workbench} bench
 * @param {string[]} notes What the last build said.
 */
export async function showChanges(bench, notes = []) {
  /** @type {Changes | null} */
  const changes = await bench.ask("changes");
  if (!changes) return;
  const { changed, boards, released, levels, lastLevel, isBuilt } = changes;

  const run = async (/** @type {string} */ action, values = {}) => {
    for (const control of steps.querySelectorAll("button")) control.disabled = true;
    const outcome = await bench.change(action, values);
    if (!isSheetOpen()) return;
    if (outcome) await showChanges(bench, [`${outcome.said}.`, ...(outcome.notes ?? [])]);
    else steps.replaceChildren(...buttons());
  };
  const confirm = () => {
    const yes = button("Yes, freeze", () => run("freeze"), "primary");
    const no = button("No", () => steps.replaceChildren(...buttons()));
    const warning = "Later builds keep these levels as they are, and undo starts afresh.";
    steps.replaceChildren(el("span", "", warning), yes, no);
    no.focus();
  };
  const buttons = () => [
    ...(levels
      ? [button("Build", () => run("build", { whole: false }), isBuilt ? "" : "primary")]
      : []),
    ...(levels < lastLevel
      ? [button(`Build all ${figure(lastLevel)}`, () => run("build", { whole: true }))]
      : []),
    Object.assign(button("Freeze…", confirm, isBuilt ? "primary" : ""), {
      disabled: !isBuilt || (!changed.length && levels === released),
    }),
    el("span", "quiet", isBuilt ? "The built pack has all of this." : "This is not built yet."),
  ];
  const steps = el("div", "toolbar", ...buttons());
  const summary = [
    changed.length
      ? `${counted(changed.length, "level")} changed: ${someOf(changed)}.`
      : "No level is changed.",
    levels > released &&
      `Levels ${figure(released + 1)} to ${figure(levels)} are not released yet.`,
  ];
  const open = (/** @type {number} */ level) => {
    closeSheet();
    bench.viewer.go({ level: `${level}`, from: "" });
  };
  showSheet(
    "Since the last freeze",
    "",
    el("p", "summary-line", summary.filter(Boolean).join(" ")),
    steps,
    sentenceList(notes, "notice"),
    el("div", "changes", ...boards.map((change) => changeCard(change, () => open(change.level)))),
  );
}

/**
 * @param {Change} change
 * @param {() => void} onclick
 */
function changeCard({ level, before, after, isEdited }, onclick) {
  const [old, now] = [before, after].map((board) => board?.placed.map(([word]) => word) ?? []);
  const went = old.filter((word) => !now.includes(word));
  const came = now.filter((word) => !old.includes(word));
  let what = [...went.map((word) => `−${word}`), ...came.map((word) => `+${word}`)].join(" ");
  if (!before) what = "not released";
  else if (!old.some((word) => now.includes(word)) || went.length > 3)
    what = `${before.dial} → ${after.dial}`;
  return el(
    "button",
    { className: "card", onclick },
    el("b", "", `Level ${level}`),
    el("small", "", `${isEdited ? "edited" : "repaired"}: ${what || "layout"}`),
    before ? drawWords(before, (word) => went.includes(word) && went.length <= 3) : el("span"),
    drawWords(after, (word) => came.includes(word) && went.length <= 3 && Boolean(before)),
  );
}
