import { iconButton, switchRow } from "../../shell/controls.js";
import { el } from "../../shell/dom.js";

let showsAnswers = false;
/** Which of the strip's controls had the focus at the last jump, which draws the strip anew. */
let focusedAt = -1;

const controls = () => [...document.querySelectorAll(".preview > button, .preview > input")];

/** Call once the strip is in the page. */
export function restorePreviewFocus() {
  /** @type {HTMLElement | undefined} */ (controls()[focusedAt])?.focus();
  focusedAt = -1;
}

/**
 * The designer's strip: any level, and its answers.
 * @param {import("../../shell/app.js").App} app
 * @param {import("../progress.js").Progress} progress
 * @param {number} number The level on show.
 */
export function previewStrip(app, progress, number) {
  const { t, pack } = app;

  const jump = (/** @type {number} */ wanted) => {
    const level = Math.min(Math.max(1, Math.floor(wanted) || number), pack.manifest.levels);
    const { save } = progress;
    save.languages[pack.language] = { level, round: null };
    progress.save = save;
    focusedAt = controls().findIndex((control) => control === document.activeElement);
    app.reopen();
  };
  const field = el("input", {
    type: "number",
    min: 1,
    max: pack.manifest.levels,
    value: number,
    "aria-label": t("preview.level"),
  });
  field.addEventListener("change", () => jump(field.valueAsNumber));
  const answers = switchRow(t("preview.answers"), showsAnswers, (on) => {
    strip.classList.toggle("answers", (showsAnswers = on));
    // Typing goes back to the dial.
    answers.control?.blur();
  });
  const strip = el(
    "div",
    { class: `preview ${showsAnswers ? "answers" : ""}` },
    iconButton("icon_back", t("preview.previous"), () => jump(number - 1)),
    field,
    iconButton("icon_back", t("level.next"), () => jump(number + 1)),
    answers,
    el("small", {}, t("preview.unsaved")),
  );
  return strip;
}
