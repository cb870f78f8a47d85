/** Words that wait for a decision, one key each: the review queue, and the refused words. */

import { button, counted, el, figure, fill } from "../../review/report/page/dom.js";
import { isSheetOpen, sentenceList, showSheet, whenSheetCloses } from "./messages.js";
import { effectSentences, SCORES } from "./word.js";

/**
 * @typedef {{word: string, note: string, isOnBoards: boolean}} Waiting
 * @typedef {{score: number, effects: string[]}} Doubt
 * @typedef {[key: string, label: string, act: () => void]} Choice
 */

const NEXT_SHOWN = 12;

/**
 * @param {import("./workbench.js").Workbench} bench
 * @param {"review" | "refused"} kind
 */
export async function showQueue(bench, kind) {
  const reply = await bench.ask("queues");
  if (!reply) return;
  const words = waitingWords(reply, kind);
  const body = el("div", { className: "stack queue", tabIndex: -1 });
  const sheet = new AbortController();
  /** The places of the decided words, for undo. @type {number[]} */
  const decided = [];
  let at = 0;
  /** A decision that takes a word off boards waits for Enter. @type {Doubt | null} */
  let doubt = null;
  /** @type {Choice[]} */
  let choices = [];

  /** The next word comes at once, and a refusal brings this one back. */
  async function decide(/** @type {string} */ action, values = {}) {
    const place = at;
    decided.push(place);
    show(place + 1);
    if (await bench.change(action, { text: words[place].word, ...values })) return;
    decided.splice(decided.indexOf(place), 1);
    show(place);
  }

  /** @param {number} score */
  async function rescore(score) {
    const { word, isOnBoards } = words[at];
    if (score > 0 || !isOnBoards) return decide("edit_word", { score, dry_run: false });
    const place = at;
    choices = [];
    const asked = await bench.ask("edit_word", { text: word, score, dry_run: true });
    show(place, asked && { score, effects: effectSentences(asked.effects) });
  }

  async function undo() {
    const place = decided.pop();
    if (place === undefined) return;
    show(place);
    await bench.change("undo");
  }

  /** @returns {Choice[]} */
  function choicesNow() {
    /** @type {Choice[]} */
    const back = decided.length ? [["Z", "Undo", undo]] : [];
    if (at === words.length) return back;
    if (doubt) {
      const { score } = doubt;
      return [
        [
          "Enter",
          `Yes: ${SCORES[score + 1].toLowerCase()}`,
          () => decide("edit_word", { score, dry_run: false }),
        ],
        ["N", "No", () => show(at)],
      ];
    }
    return [
      kind === "review"
        ? ["A", "Approve", () => decide("edit_word", { dry_run: false })]
        : ["X", "Not a word", () => decide("dismiss")],
      ...SCORES.map((name, place) => {
        const key = place ? `${place - 1}` : "B";
        return /** @type {Choice} */ ([
          key,
          name.replace(/^\d /, "").toLowerCase(),
          () => rescore(place - 1),
        ]);
      }),
      ["S", "Skip", () => show(at + 1)],
      ...back,
    ];
  }

  /** @param {number} place @param {Doubt | null} [asking] */
  function show(place, asking = null) {
    [at, doubt] = [place, asking];
    choices = choicesNow();
    const buttons = choices.map(([key, label, act]) => {
      const control = button(` ${label}`, act);
      control.prepend(el("kbd", "", key));
      return control;
    });
    const total = kind === "review" ? reply.waiting : words.length;
    const next = words.slice(at + 1, at + 1 + NEXT_SHOWN).map(({ word }) => word);
    const end = total > words.length ? "Open this again for more." : "No word is waiting.";
    fill(body, [
      el("p", "quiet", at < words.length ? `${figure(at + 1)} of ${figure(total)}` : end),
      at < words.length && el("p", { className: "waiting", role: "status" }, words[at].word),
      at < words.length && el("p", "", words[at].note),
      doubt && sentenceList(doubt.effects, "notice"),
      el("div", "toolbar", ...buttons),
      next.length > 0 && el("p", "quiet", `Next: ${next.join(", ")}`),
    ]);
    if (isSheetOpen()) body.focus();
  }

  const press = (/** @type {KeyboardEvent} */ event) => {
    const isOnButton = event.key === "Enter" && event.target instanceof HTMLButtonElement;
    const choice = choices.find(([key]) => key.toLowerCase() === event.key.toLowerCase());
    const hasModifier = (event.ctrlKey || event.metaKey || event.altKey) && choice?.[0] !== "Z";
    if (!choice || isOnButton || hasModifier || event.repeat) return;
    event.preventDefault();
    choice[2]();
  };
  addEventListener("keydown", press, { signal: sheet.signal });
  bench.isPaused = true;
  whenSheetCloses(() => {
    sheet.abort();
    bench.isPaused = false;
    bench.catchUp();
  });
  showSheet(
    kind === "review" ? "Board words that nobody has approved" : "Words that players tried",
    "narrow",
    body,
  );
  show(0);
}

/**
 * @param {{review: [string, number, number | null, string | null][], refused: [string, number][]}} queues
 * @param {"review" | "refused"} kind
 * @returns {Waiting[]}
 */
const waitingWords = ({ review, refused }, kind) =>
  kind === "review"
    ? review.map(([word, score, level, day]) => ({
        word,
        note: `Score ${SCORES[score + 1]}, first on ${level ? `level ${level}` : day}.`,
        isOnBoards: true,
      }))
    : refused.map(([word, attempts]) => ({
        word,
        note: `Refused ${counted(attempts, "time")}, since it is not in the list.`,
        isOnBoards: false,
      }));
