/** Bans, rescores, tags or defines a word, after saying which levels that changes. */

import { button, counted, el, fill } from "../../review/report/page/dom.js";
import { call } from "./api.js";
import { closeSheet, sentenceList, showSheet } from "./messages.js";

/**
 * @typedef {object} Effects On one pack.
 * @property {string} title
 * @property {number[]} changed
 * @property {number[]} kept
 * @property {string[]} days
 * @property {number[]} pins
 * @property {number | null} replannedFrom
 */

const MOST_NAMED = 300; // more than any word of the shipped packs is on
const TYPING_MS = 300;
/** The names of the scores, starting with -1. */
export const SCORES = ["Banned", "Bonus only", "1 easy", "2 everyday", "3 known", "4 hard"];

/** @param {(number | string)[]} items */
export const someOf = (items) =>
  items.slice(0, MOST_NAMED).join(", ") +
  (items.length > MOST_NAMED ? ` and ${items.length - MOST_NAMED} more` : "");

/**
 * @param {import("./workbench.js").Workbench} bench
 * @param {string} text
 */
export async function showWord(bench, text) {
  const entry = await bench.ask("word", { text });
  if (!entry) return;
  let { score } = entry;
  const scores = SCORES.map((name, at) => {
    const onchange = () => {
      score = at - 1;
      preview();
    };
    const checked = at - 1 === score;
    return el(
      "label",
      "card",
      el("input", { type: "radio", name: "score", checked, onchange }),
      ` ${name}`,
    );
  });
  const tags = el("input", { type: "text", value: entry.tags, oninput: () => preview(TYPING_MS) });
  const meaning = el("textarea", { rows: 2, value: entry.meaning });
  const effects = el("div", { className: "notice", role: "status" });
  const values = () => ({ text: entry.word, score, tags: tags.value, meaning: meaning.value });
  const save = button(
    "Save",
    async () => {
      save.disabled = true;
      if (await bench.change("edit_word", { ...values(), dry_run: false })) closeSheet();
      else save.disabled = false;
    },
    "primary",
  );
  let [asked, waiting] = [0, 0];

  /** Nothing can be saved before its effects are on show. */
  function preview(delay = 0) {
    const turn = ++asked;
    save.disabled = true;
    effects.classList.add("stale");
    clearTimeout(waiting);
    waiting = setTimeout(async () => {
      const question = { pack: bench.name, ...values(), dry_run: true };
      const reply = await call("edit_word", question).catch((error) => ({
        refusal: error.message,
      }));
      if (turn !== asked) return;
      save.disabled = Boolean(reply.refusal);
      effects.classList.remove("stale");
      fill(effects, [
        sentenceList(reply.refusal ? [reply.refusal] : effectSentences(reply.effects)),
      ]);
    }, delay);
  }

  preview();
  showSheet(
    entry.word,
    "narrow",
    el("div", { className: "chips", role: "radiogroup", ariaLabel: "Score" }, ...scores),
    el("label", "field", "Tags, with spaces between them", tags),
    el("label", "field", "Your own meaning, with | between senses", meaning),
    effects,
    el("div", "toolbar", save),
  );
}

/** @param {Effects[]} effects */
export function effectSentences(effects) {
  const sentences = effects.flatMap(({ title, changed, kept, days, pins, replannedFrom }) =>
    [
      changed.length && `the word leaves ${counted(changed.length, "level")}: ${someOf(changed)}`,
      kept.length && `it stays on ${counted(kept.length, "level")}: ${someOf(kept)}`,
      days.length && `${counted(days.length, "daily word")} will change: ${someOf(days)}`,
      pins.length && `the build will refuse the pins that name it, of level ${someOf(pins)}`,
      replannedFrom &&
        `levels from ${replannedFrom} on are not released, so the next build may plan them anew`,
    ].flatMap((text) => (text ? [`In ${title}, ${text}.`] : [])),
  );
  return sentences.length ? sentences : ["No level changes."];
}
